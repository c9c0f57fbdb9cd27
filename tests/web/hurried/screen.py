"""A page as a player sees it: its keys, which of them are lit, and what it says."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

VOID = ("input", "br", "hr", "img")
TEMPLATES = re.compile(r"(?s)<template\b.*?</template>")
WARNINGS = re.compile("Is a buy-in missing|Saving also changes these deals")
MOVE_FIELDS = ("calls", "plays", "moves", "tapped")


class Node(dict):
    """An element, with its attributes as items. `above` is itself and its ancestors."""

    def __init__(self, tag, attrs, above=()):
        super().__init__(attrs)
        self.tag, self.children, self.above = tag, [], (self, *above)

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Node):
                yield from [child] * (not tags or child.tag in tags)
                yield from child.all(*tags)

    def closest(self, tag):
        return next((node for node in self.above if node.tag == tag), None)

    def nearest(self, attribute):
        return next((node[attribute] for node in self.above if attribute in node), "")

    def check(self, on):
        self.pop("checked", None)
        self.update({"checked": None} if on else {})

    @property
    def is_filled(self):
        return bool(self.get("value")) and (self.get("type") == "text" or "checked" in self)

    @property
    def text(self):
        if self.get("class", "").startswith("out-"):  # The style sheet shows it after its input.
            return ""
        parts = (part if isinstance(part, str) else part.text for part in self.children)
        return " ".join(" ".join(parts).split())


class Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.nodes, self.open = [], ()
        self.feed(TEMPLATES.sub("", html[html.index("<main") : html.index("</main>")]))

    def handle_starttag(self, tag, attrs):
        self.nodes.append(node := Node(tag, attrs, self.open))
        if self.open:
            self.open[0].children.append(node)
        if tag not in VOID:
            self.open = node.above

    def handle_endtag(self, tag):
        self.open = self.open[1:]

    def handle_data(self, data):
        self.open[0].children.append(data)


@dataclass(frozen=True)
class Key:
    """`kind` is radio, checkbox, text, button or a. `group` is the legend above it."""

    kind: str
    label: str
    group: str
    name: str
    value: str
    lit: bool
    node: Node = field(compare=False, repr=False)

    @classmethod
    def of(cls, node):
        around, fieldset = node.closest("label"), node.closest("fieldset")
        legend = None if fieldset is None else next(fieldset.all("legend"), None)
        return cls(
            node["type"] if node.tag == "input" else node.tag,
            node.get("aria-label") or (node if around is None else around).text,
            "" if legend is None else legend.text,
            node.get("name", ""),
            node.get("value", ""),
            "checked" in node or node.get("aria-pressed") == "true",
            node,
        )

    @property
    def is_input(self):
        return self.node.tag == "input"

    @property
    def saves(self):
        others = self.name == "press" or self.node.keys() & {"form", "formaction"}
        return self.kind == "button" and not others

    @property
    def under_more(self):
        return self.node.closest("details") is not None


class Screen:
    def __init__(self, html, url, status=200):
        self.url, self.status, self.nodes = url, status, Tree(html).nodes
        self.main, self.pad = self.nodes[0], self.part("pad") or {}
        self.name = self.pad.get("data-screen", "")
        self.fields = self.fields_of("pad")

    def part(self, name):
        """The element with that id or label."""
        return next((n for n in self.nodes if name in (n.get("id"), n.get("aria-label"))), None)

    def fields_of(self, form):
        inputs = self.part(form).all("input") if self.part(form) else ()
        sent = (i for i in inputs if "checked" in i or i["type"] in ("text", "hidden"))
        return MultiDict((i["name"], i["value"]) for i in sent)

    @cached_property
    def controls(self):
        return [node for node in self.nodes if node.tag in ("input", "button", "a")]

    @cached_property
    def shown(self):
        """The keys that the style sheet leaves in sight, or under a More."""
        return [Key.of(control) for control in self.controls if self.is_displayed(control)]

    @cached_property
    def unseen_classes(self):
        ticked = {node["value"] for node in self.controls if "checked" in node}
        unseen = {"sr", "unscripted", "trump-only" if "null" in ticked else "null-only"}
        unseen |= {"suit-only"} if "grand" in ticked else set()
        unseen |= {"game-only" if "ramsch" in ticked else "ramsch-only"}
        folded = self.fields_of("pad").getlist("folded")
        latest = [n["class"] for n in self.nodes if n.get("class", "").endswith(" latest")]
        folded = [seat for seat in folded if f"fold-{seat} latest" in latest] or folded
        return unseen | {"earlier", *(f"fold-{seat}" for seat in "012345" if seat not in folded)}

    def is_displayed(self, element):
        def hides(node):
            classes = set(node.get("class", "").split())
            return classes & self.unseen_classes or "hidden" in node or node.get("type") == "hidden"

        return not any(map(hides, element.above))

    def light(self, key, text):
        """What a tap on an input does before the server answers."""
        on = key.kind != "checkbox" or not key.lit
        cleared = key.node.nearest("data-clears").split()
        cleared += [] if on else key.node.nearest("data-unticking-clears").split()
        cleared += [key.name] * (key.kind == "radio")
        for node in self.pad.all("input"):
            if node["name"] in cleared or f"{node['name']}:{node['value']}" in cleared:
                node.check(False)
                node.update({"value": ""} if node["type"] == "text" else {})
        if key.kind == "text":
            key.node["value"] = text
        else:
            key.node.check(on)
        self.redraw()

    def redraw(self):
        for cached in ("unseen_classes", "shown", "keys"):
            vars(self).pop(cached, None)

    @property
    def empty_parts(self):
        """Those that `data-needs` marks, and that nothing in `data-unless` excuses."""
        filled = [node for node in self.pad.all("input") if node.is_filled]

        def is_answered(part):
            excuses = re.findall(r"\[(\w+)\^?=(\w+)\]", part.get("data-unless", ""))
            if any(node[name].startswith(start) for name, start in excuses for node in filled):
                return True
            return any(node.is_filled and self.is_displayed(node) for node in part.all("input"))

        parts = (node for node in self.nodes if "data-needs" in node and self.is_displayed(node))
        return [part for part in parts if not is_answered(part)]

    @cached_property
    def keys(self):
        """Those that can be tapped."""
        return [key for key in self.shown if not any("disabled" in n for n in key.node.above)]

    def find(self, pattern):
        return [key for key in self.keys if re.fullmatch(pattern, key.label)]

    def lit(self, pattern=".*", group=".*"):
        keys = (key for key in self.shown if key.lit and re.fullmatch(group, key.group))
        return [key.label for key in keys if re.fullmatch(pattern, key.label)]

    def asks(self, group):
        return any(re.fullmatch(group, key.group) for key in self.shown)

    def figure(self, pattern):
        """What is typed in the field of that label."""
        fields = (k for k in self.shown if k.kind == "text" and re.fullmatch(pattern, k.label))
        return next((int("".join(key.value.split())) for key in fields if key.value), None)

    @property
    def save(self):
        return next((key for key in self.keys if key.saves and not key.name), None)

    @property
    def back(self):
        return next((key for key in self.keys if "data-back" in key.node), None)

    @property
    def ruling(self):
        """The ruling line, without the keys that it offers and its warnings about other lines."""
        lines = self.part("ruling").all("p") if self.part("ruling") else ()
        return " ".join(line.text for line in lines if not WARNINGS.search(line.text))

    @property
    def alert(self):
        shown = (node for node in self.nodes if "hidden" not in node)
        return " ".join(node.text for node in shown if node.get("role") == "alert")

    @property
    def moves(self):
        """The calls, cards, bets and tiles of the hand that is being followed."""
        texts = {name: " ".join(self.fields.getlist(name)) for name in MOVE_FIELDS}
        return {name: re.findall(r"[^ .]+", text) for name, text in texts.items() if text}

    @property
    def entry(self):
        """What tells one state of a pad from another."""
        entered = [(k.label, k.value) for k in self.shown if k.lit or k.kind == "text"]
        return self.name, entered, self.moves
