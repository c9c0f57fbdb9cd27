"""Each game's forms, words, routes and CSV columns. A new game registers here."""

from referee.web.games import qiuqiu, skat, skitgubbe

CORNERS = {corner.game.name: corner for corner in (skat.CORNER, qiuqiu.CORNER, skitgubbe.CORNER)}
