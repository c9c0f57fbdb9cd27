"""A copy of a table, on which to find out what Save would store."""

import re

from tests.web.hurried.phone import Phone
from tests.web.hurried.screen import Screen

SAME = ("deal", "scores", "explanation")


def words(text):
    return set(re.findall(r"[+-]?\w+", text.replace("−", "-")))


def read_write_in(screen, line):
    for name, score in line["scores"].items():
        sign = -1 if screen.lit(f"Minus for {name}") else 1
        assert score == sign * (screen.figure(f"Score for {name}") or 0)


class Twin:
    def __init__(self, api, game, table):
        self.api, self.game = api, game
        if table["deals"]:
            self.table = api.send_file(api.export(table)).json
        else:
            self.table = api.table(game.name, table["players"], rules=table["rules"])
        self.path = f"tables/{self.table['key']}"
        self.used = False

    def line(self, number):
        return self.api.send("GET", self.path).json["deals"][number - 1]

    def save(self, screen, token):
        """Send the screen's fields, and give the line that they make, or None."""
        number = re.search(r"/deals/(\d+)", screen.url)
        rest = re.sub(r"^/t/[^/?]+", "", screen.url) if screen.url.startswith("/t/") else ""
        data = screen.fields.copy()
        data["version"], data["revision"], data["csrf_token"] = self.table["version"], 0, token
        answer = self.api.client.post(f"/t/{self.table['key']}{rest}", data=data)
        # A buy-in answers with the hand that was half entered.
        saved = (303, 200) if screen.name == "qiuqiu/buy_in.html" else (303,)
        assert answer.status_code in (*saved, 422), Screen(answer.text, "").alert
        self.used = answer.status_code in saved
        return self.line(int(number[1]) if number else 0) if self.used else None

    def check_agreement(self, screen, line):
        """The lit keys and the ruling line both say what is stored."""

        def scores_of(deal):
            if deal == line["deal"]:
                return line["scores"]
            path = f"{self.path}/deals/{line['number']}"
            answer = self.api.send("PUT", path, {"deal": deal}).json
            self.api.send("PUT", path, {"deal": line["deal"]})
            return answer.get("error") or answer["deals"][line["number"] - 1]["scores"]

        if screen.name == "write_in.html":
            read_write_in(screen, line)
        else:
            self.game.read(screen, line, scores_of)
        if not screen.alert:
            scores = " ".join(f"{name} {score:+}" for name, score in line["scores"].items())
            assert words(screen.ruling) <= words(f"{line['explanation']} {scores}"), screen.ruling

    def check_correction(self, line, rng):
        """Saved untouched it is the same deal, and one changed key changes just that."""
        url = f"/t/{self.table['key']}/deals/{line['number']}"
        phone = Phone(self.api.client, url)
        assert phone.screen.save, "a correction opens without Save"
        self.check_agreement(phone.screen, line)
        phone.send(url)
        phone.tap(phone.screen.save)
        assert not phone.screen.alert, "an untouched correction is refused"
        again = self.line(line["number"])
        assert [again[part] for part in SAME] == [line[part] for part in SAME]

        phone.send(url)
        keys = [k for k in phone.screen.keys if k.name in self.game.changes and not k.lit]
        if not keys:
            return
        phone.tap(key := rng.choice(keys))
        if not (screen := phone.screen).save:
            return
        phone.tap(screen.save)
        if not phone.screen.alert:
            before, after = line["deal"], (corrected := self.line(line["number"]))["deal"]
            changed = {name for name in before | after if before.get(name) != after.get(name)}
            assert changed, f"{key} changes nothing in a correction"
            assert changed <= set(self.game.changes[key.name].split()), key
            self.check_agreement(screen, corrected)
