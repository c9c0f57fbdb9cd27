"""A league as its organiser uses it."""

import re

from tests.helpers import Page


class League:
    def __init__(self, api, game="skat"):
        self.api = api
        vars(self).update(api.ok("POST", "leagues", {"game": game}))
        self.path = f"leagues/{self.key}"

    def seat(self, players, seating="rank", **more):
        body = {"players": list(players), "seating": seating, **more}
        return self.api.ok("POST", f"{self.path}/series", body)

    def play(self, scores, **more):
        """A series in which each player scores so much."""
        for table in self.seat(scores, **more)["tables"]:
            self.api.deal(table, {"scores": {name: scores[name] for name in table["players"]}})

    def set_rules(self, **rules):
        return self.api.ok("PUT", f"{self.path}/rules", rules)

    def ranked(self, columns, **query):
        ranking = self.api.ok("GET", self.path, query_string=query)["ranking"]
        return [tuple(rank[column] for column in columns.split()) for rank in ranking]

    def page(self, end=""):
        return Page.open(self.api.client, self.url + end, follow_redirects=True)

    def room(self):
        return re.search(r"/e/[\w-]+", self.page("/seating").html)[0]

    def press(self, end):
        """A row of the organiser's menu."""
        return self.page().submit(form="change", to=f"{self.url}/{end}")

    def close(self):
        return self.press("close")

    def settle(self, evening):
        page = self.page(f"?evening={evening}")
        return page.submit(form="change", to=re.search(r'"([^"]*/settle/.*?)"', page.html)[1])

    def merge(self, wrong, right):
        return self.page("/members").submit(wrong=wrong, right=right)

    def send(self, data, **query):
        return self.api.send("POST", f"{self.path}/results", data=data, query_string=query)

    def rename(self, table, old, new):
        players = [new if name == old else name for name in self.api.get(table)["players"]]
        self.api.put(table, "players", players=players, renamed={old: new})


def member(app, league, name):
    """A phone that has scanned the room's code and tapped a name, with its page and its key."""
    page = Page.open(app.test_client(), f"{league.room()}?name={name}", follow_redirects=True)
    return page, page.url.strip("?").rpartition("/")[2]
