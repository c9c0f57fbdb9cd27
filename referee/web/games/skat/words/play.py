"""The auction and the tricks in words. `names` are by position."""

from referee.games.skat.auction import Auction, Call
from referee.games.skat.tricks import Play, Revoke
from referee.web.corner import Names
from referee.web.texts import gettext as _
from referee.web.words import FRENCH, Faces


def call_name(call: Call) -> str:
    return {"hold": _("hold"), "pass": _("pass"), "ramsch": _("Ramsch")}.get(str(call), str(call))


def explain_auction(auction: Auction, names: Names) -> str:
    if auction.declarer is not None:
        return _("Won by %(name)s at %(bid)s.", name=names[auction.declarer], bid=auction.bid)
    if auction.to_speak is None:
        return _("Nobody has bid.")
    speaker = names[auction.to_speak]
    if auction.holder is None:
        return _("The others passed: %(name)s may bid or pass.", name=speaker)
    if auction.to_speak == auction.holder:
        return _("Does %(name)s hold %(bid)s?", name=speaker, bid=auction.bid)
    return _("Does %(name)s bid to %(other)s?", name=speaker, other=names[auction.holder])


def explain_play(play: Play, names: Names, faces: Faces = FRENCH) -> str:
    if play.revoke:
        return revoked(play.revoke, names, faces)
    if play.current.cards:
        card, leader = faces.name(play.current.cards[0]), names[play.current.leader]
        if play.suit(play.current.cards[0]) == "trumps":
            return _("The %(card)s, led by %(name)s, calls for trumps.", card=card, name=leader)
        suit = faces.suits[play.current.cards[0][0]]
        facts = {"card": card, "name": leader, "suit": suit}
        return _("The %(card)s, led by %(name)s, calls for %(suit)s.", **facts)
    if not play.tricks:
        return _("Forehand leads, whoever declares.")
    winner = play.current.leader
    card = faces.name(dict(play.tricks[-1])[winner])
    return _("Taken by %(name)s with the %(card)s.", name=names[winner], card=card)


def revoked(revoke: Revoke, names: Names, faces: Faces = FRENCH) -> str:
    return _(
        "In trick %(n)s %(name)s didn’t follow suit, though holding the %(card)s.",
        n=revoke.trick,
        name=names[revoke.player],
        card=faces.name(revoke.card),
    )
