"""What a browser and the app's scripts send, through the test client."""

from urllib.parse import urlencode, urljoin

from tests.web.hurried.screen import Screen


class Phone:
    online = True

    def __init__(self, client, url):
        self.client, self.visited, self.kept, self.taps = client, [], None, []
        self.send(url)

    def fetch(self, url, data=None, headers=None):
        send = self.client.get if data is None else self.client.post
        answer = send(url, data=data, headers=headers, follow_redirects=True)
        return Screen(answer.text, answer.request.full_path.rstrip("?"), answer.status_code)

    def send(self, url, data=None):
        self.screen = self.fetch(url, data)
        self.request, self.taps = (url, data), []

    def tap(self, key, text="", *, twice=False, wait=True):
        """Without `wait`, an input's tap is sent with the next. `twice` repeats the request."""
        screen, node = self.screen, key.node
        if key.is_input:
            sign = "-" if key.kind == "checkbox" and key.lit else "+"
            self.taps.append(f"{sign}{key.name}:{text if key.kind == 'text' else key.value}")
            if wait:
                self.submit(press="check")
        elif key.kind == "a":
            self.visited.append(self.address)
            self.load(urljoin(self.address, node["href"]))
        elif "form" in node:
            action = node.get("formaction") or screen.part(node["form"])["action"]
            self.send(action, screen.fields_of(node["form"]))
        else:
            self.submit(**{key.name: key.value} if key.name else {})
        if twice and self.request[1]:
            self.send(*self.request)
        if key.saves and "/deals/" in screen.url and self.kept and self.at_table:
            self.restore()  # An entry outlasts a correction too.

    def entry(self):
        data = self.screen.fields.copy()
        data.setlist("tap", self.taps)
        return data

    def submit(self, **button):
        data = self.entry()
        data.update(button)
        if self.screen.pad["method"] == "get":
            self.send(self.address_of(data))
        else:
            self.send(self.screen.url, data)

    def address_of(self, fields):
        return f"{self.screen.url.partition('?')[0]}?{urlencode(list(fields.items(multi=True)))}"

    @property
    def address(self):
        on_check_page = self.screen.pad.get("method") == "get"
        return self.address_of(self.screen.fields) if on_check_page else self.screen.url

    def load(self, url):
        """An entry at a table outlasts a page load, if the table stays as it was."""
        if self.at_table:
            self.kept = self.screen if "data-unsaved" in self.screen.main else None
        self.send(url)
        same = self.kept and self.kept.main["data-etag"] == self.screen.main.get("data-etag")
        if self.at_table and same:
            self.restore()

    def restore(self):
        fresh, self.screen = self.screen, self.kept
        self.submit(press="check")
        self.screen = self.screen if self.screen.status == 200 else fresh

    @property
    def at_table(self):
        return self.screen.url == self.screen.pad.get("data-table")

    def reload(self):
        self.load(self.address)

    def go_back(self):
        if self.screen.back:
            self.tap(self.screen.back)
        elif self.visited:
            self.load(self.visited.pop())

    def poll(self):
        if self.at_table and "data-unsaved" not in self.screen.main:
            self.send(self.screen.url)
