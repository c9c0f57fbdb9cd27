"""Every screen, reached by the values of its controls, so that any language will do."""

from tests.helpers import HEARTS

LONG = [
    "Maximiliane von Hohenstein",
    "Ben",
    "Christopher",
    "Maximiliane Huber",
    "Mamma",
    "Annegret-Wilhelmine",
    "Annegret-Walburga",
    "Alexandra",
]
PUB = {"kontra": True, "bock": True, "bock_triggers": ["sixty"], "ramsch": True, "spitze": True}
FOUR = "tile=6-6&tile=6-2&tile=5-2&tile=3-3"
TILES = [f"tile:{tile}" for tile in ("6-6", "6-2", "5-1", "3-3", "6-1", "0-0", "4-1", "6-0")]
SHEETS = {
    "a sheet in doubt": f"Im Ratskeller\nNr;Wetter;{';'.join(LONG[:5])};;Spielwert\n"
    "1;Regen;30;-654321;;;987654;5;30\n2;Schnee;24;;;;;;24\n;;54;-654321;0;0;987654\nPlatz;;2;5;3;3;1",
    "names down": f"Name;07.01.;14.01.\n{LONG[0]};1210;980\n{LONG[5]};760;krank",
}


def screens(phone, server):
    """Go to each screen in turn, and yield its name."""
    page = phone.page

    def post(path, **body):
        response = page.request.post(f"{server.url}/api/v1/{path}", data=body)
        assert response.ok, response.text()
        return response.json()

    def table(game, count, deals, **rules):
        made = post(
            "tables",
            game=game,
            players=LONG[:count],
            rules=rules,
            title="Donnerstagsrunde im Ratskeller",
        )
        for deal in deals:
            post(f"tables/{made['key']}/deals", deal=deal)
        return made

    def tap(*values):
        """`name=value` is an input, and anything else a button."""
        for value in values:
            name, _, value = value.rpartition("=")
            page.locator(f'[name="{name or "press"}"][value="{value}"]').last.dispatch_event(
                "click"
            )
            phone.settle()

    def visit(name, url, *values):
        page.goto(url)
        tap(*values)
        return name

    for url in ("/", "/import", "/leagues/new", "/nothing/here", "/skat/bidding", "/skat/check"):
        yield visit(url, url)
    for game in ("skat", "qiuqiu", "skitgubbe"):
        for end in ("new", "rules", "check/options"):
            yield visit(f"{game} {end}", f"/{game}/{end}")

    for name, sheet in SHEETS.items():
        page.goto("/import")
        file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
        page.set_input_files("[name=file]", file)
        page.locator(".dock .main").click()
        page.wait_for_selector("[name=answer]")
        yield f"preview of {name}"

    lost = HEARTS | {"declarer": "Christopher", "matadors": 1, "bid": 24}
    skat = table(
        "skat", 4, [HEARTS, lost, {"scores": {"Ben": 5}, "note": "x"}], scoring="seeger", **PUB
    )
    url, declared = skat["url"], ("declarer=1", "game=hearts")
    yield visit("skat pad", url, *declared, "matadors=2")
    for end in (
        "menu",
        "results",
        "print",
        "share",
        "players",
        "rules",
        "history",
        "write",
        "deals/2",
        "delete",
    ):
        yield visit(f"table {end}", f"{url}/{end}")
    yield visit("skat null overbid", url, "declarer=1", "game=null", "bid=24")
    yield visit("skat question", "/skat/check?v=2&game=grand&matadors=4&points=120")
    yield visit("skat ramsch", url, "declarer=ramsch")
    yield visit("skat count", url, *declared, "screen:count")
    yield visit("skat dispute", url, "screen:dispute")
    yield visit("skat dispute ruled", url, "screen:dispute", "answer:misdeal")
    yield visit("skat cards shown", url, "screen:dispute", "answer:shown")
    yield visit("skat auction", url, "screen:auction", "call:18", "call:hold")
    yield visit("skat tricks", url, "no_auction", *declared, "follow", "card:SA", "card:H7")
    yield visit("skat watched", skat["watch_url"])
    thrown = "game=spades&matadors=-1&schwarz=y&answers=thrown+defenders"
    yield visit("skat sure trick", f"/skat/check?v=2&{thrown}")
    yield visit("skat bid limits", "/skat/bidding?v=2&no_jack=y&suit=hearts&held=TK")
    large = {"scores": {LONG[0]: -120_833, "Ben": 987_654, "Mamma": -654_321}}
    url = table("skat", 5, [HEARTS, large, {"game": "passed"}], stake="0.01")["url"]
    yield visit("skat results for five", f"{url}/results")
    post(f"tables/{url[3:]}/undo")
    yield visit("skat for five, after an undo", url)
    tap("declarer=3", "game=hearts", "matadors=2")
    post(f"tables/{url[3:]}/deals", deal={"game": "passed"})
    page.locator(".dock .main").click()
    phone.settle()
    yield "a held result"
    page.locator("#held a").click()
    yield "changing a held result"

    won = {"players": [{"name": name, "put_in": 250_000} for name in LONG[:6]], "winners": ["Ben"]}
    url = table("qiuqiu", 6, [won], stack=1_000_000, ante=1000, min_bet=1000, high_low=True)["url"]
    yield visit("qiuqiu pad", url, "winners=0")
    yield visit("qiuqiu folds", url, "winners=0", "folded=2", "folded=4", "fold_for-4=20000")
    yield visit("qiuqiu results", f"{url}/results")
    yield visit("qiuqiu buy-in", url, "buy_in")
    yield visit("qiuqiu betting", url, "betting", "move:20000")
    yield visit(
        "qiuqiu tiles",
        url,
        "no_betting",
        *(f"folded={seat}" for seat in range(2, 6)),
        "tiles",
        *TILES[:6],
    )
    tap(*TILES[6:])
    while (laying := page.locator(".layings button")).count():
        yield "qiuqiu pairs"
        tap(laying.first.get_attribute("value"))
    yield "qiuqiu ruling"
    yield visit("qiuqiu hand", f"/qiuqiu/check?{FOUR}")
    yield visit("qiuqiu special", "/qiuqiu/check?tile=6-6&tile=5-5&tile=2-2&tile=3-3")
    yield visit("qiuqiu showdown", "/qiuqiu/showdown", "count:6")

    url = table("skitgubbe", 8, [{"losers": [LONG[0], LONG[5]]}] * 2, preset="atlanta")["url"]
    yield visit("skitgubbe pad", url, "loser=0")
    yield visit("skitgubbe results", f"{url}/results")
    yield visit("skitgubbe start", url, "screen:start")
    yield visit("skitgubbe follow", url, "deal", "card:H5", "card:H9")
    yield visit("skitgubbe slough", url, "mode:slough")
    yield visit("skitgubbe moves", url, "screen:moves")
    phase_two = "count=4&step=follow&start=S.0.13.13.13.13"
    yield visit(
        "skitgubbe shedding", f'/skitgubbe/check?{phase_two}&rules={{"preset":"mattis"}}', "card:H5"
    )
    yield visit("skitgubbe mend", f"/skitgubbe/check?{phase_two}", "screen:moves", "screen:mend")
    yield visit("skitgubbe check", "/skitgubbe/check")
    mattis = 'rules={"preset":"mattis"}'
    sequence = ("mode:run", "card:D2", "card:DQ")
    red_trumps = phase_two.replace("start=S", "start=H")
    yield visit("skitgubbe full table", f"/skitgubbe/check?{red_trumps}&{mattis}", *sequence)
    for rules in (
        '"preset":"mas"',
        '"preset":"atlanta","anti_trump":"colour"',
        '"tally_only":true',
    ):
        yield visit(f"skitgubbe rules {rules}", f"/skitgubbe/rules?rules={{{rules}}}")
    yield visit("rules of a new table", "/skitgubbe/new", "preset:koira", "rules")
    yield visit("skitgubbe complete", "/skitgubbe/complete", "lying=3")
    for question in ("beats", "sequence", "pickup", "tie"):
        yield visit(question, f"/skitgubbe/{question}", "card:H5", "card:H6")

    page.goto(f"{skat['url']}/results")
    page.locator(".again button").click()
    phone.settle()
    post(f"tables/{page.url.rpartition('/')[2]}/deals", deal=HEARTS)
    page.goto(f"{page.url}/results")
    page.locator(".again a").click()
    yield "all evenings"
    page.locator(".figures tbody a").first.click()
    yield "a player's record"

    league = post("leagues", game="skat", title="Winter")
    post(f"leagues/{league['key']}/tables", table=skat["key"])
    for end in ("", "/add", "/new", "/share", "/rules", "/table-rules"):
        yield visit(f"league{end}", league["url"] + end)
    page.request.put(f"{server.url}/api/v1/leagues/{league['key']}/rules", data={"entry_fee": "5"})
    for _ in range(2):
        series = post(f"leagues/{league['key']}/series", players=LONG, seating="rank")
        for each in series["tables"]:
            post(f"tables/{each['key']}/deals", deal={"scores": {each["players"][1]: -120833}})
    for end in ("", "?by=average", "/series", "/fees", "/members", "/seating"):
        yield visit(f"evening{end}", league["url"] + end)
    yield visit("room", page.locator("#room").input_value())
    for name, sheet in reversed(SHEETS.items()):
        page.goto(league["url"] + "/results")
        page.fill("[name=pasted]", sheet)
        page.locator(".dock .main").dispatch_event("click")
        page.wait_for_selector("[name=answer]")
        yield f"league's preview of {name}"
    while page.locator(".dock .key").count():
        phone.click(page.locator(".dock .key").first)
        phone.settle()
    page.locator(".dock .main").dispatch_event("click")
    page.wait_for_selector(".league")
    page.goto(league["url"] + "/results")
    page.locator("summary").dispatch_event("click")
    yield "league's results"
    yield visit("home with tables", "/")
    yield visit(
        "new table with known names",
        "/skat/new",
    )
