"""Plays the Skitgubbe family with every card in view. It shares no code with the referee.

`play` yields each move, in the form of the JSON interface, once the cards have been moved.
"""

ORDER = "23456789TJQKA"
VARIANTS = {
    "skitgubbe": {},
    "myllymatti": {},
    "mas": {"contest": "beat"},
    "mattis": {"contest": "all", "sequences": "any", "pickup": "lowest", "empty_handed": "blue"},
    "atlanta": {"contest": "all", "sequences": "any", "pickup": "lowest_run"}
    | {"empty_handed": "blue", "must_match": True, "slough": True, "dreck": True},
    "koira": {"contest": "all", "sequences": "any", "pickup": "lowest", "play_out": True},
}


def height(card):
    return ORDER.index(card[1])


def move(player, action, *cards):
    return {"player": player, "action": action, "cards": cards}


class Simulator:
    def __init__(self, rng, players, dealer, preset, **overrides):
        self.rng, self.n, self.dealer = rng, players, dealer
        self.rule = (VARIANTS[preset] | overrides).get
        self.stock = rng.sample([suit + rank for suit in "CSHD" for rank in ORDER], 52)
        self.hands = [[self.stock.pop() for _ in range(3)] for _ in range(players)]
        self.piles = [[] for _ in range(players)]
        self.last_card, self.drawer, self.seen, self.losers, self.out = None, None, set(), None, []

    def around(self, first):
        return [(first + step) % self.n for step in range(self.n)]

    def counts(self):
        apart = [self.last_card is not None and p == self.drawer for p in range(self.n)]
        return [len(self.hands[p]) + len(self.piles[p]) + apart[p] for p in range(self.n)]

    def play(self):
        yield from self.open_trump() if self.rule("contest") == "beat" else self.by_rank()
        yield from self.shed()

    def give_up(self, player, card):
        self.hands[player].remove(card)
        self.seen.add(card)
        if len(self.stock) == 1:
            self.last_card, self.drawer = self.stock.pop(), player
        elif self.stock:
            self.hands[player].append(self.stock.pop())

    def by_rank(self):
        leader = (self.dealer + 1) % self.n
        while True:
            holding = [p for p in self.around(leader) if self.hands[p]]
            if len(holding) < 2 if self.rule("play_out") else leader not in holding:
                break
            players = self.around(leader)[: 2 if self.rule("contest", "duel") == "duel" else None]
            leader = yield from self.trick(holding if self.rule("play_out") else players)
            if leader is None:
                break
        yield from self.show()

    def trick(self, players):
        """Return who is to lead next, or None if the phase ends here."""
        lying, rounds, leader = [], [], players[0]
        while True:
            rounds.append([])
            for index, player in enumerate(players):
                while True:
                    if self.rule("play_out") and not all(self.hands[p] for p in players[index:]):
                        cards = self.rng.sample([card for _, card in lying], len(lying))
                        self.seen.difference_update(cards)
                        for place, card in enumerate(cards):
                            self.piles[players[place % len(players)]].append(card)
                        return leader
                    if not self.hands[player]:
                        for owner, card in lying:
                            self.piles[owner].append(card)
                        return None
                    if not (extra := self.slough(rounds)):
                        break
                    lying.append(extra)
                    yield move(extra[0], "slough", extra[1])
                if len(self.stock) > 1 and self.rng.random() < 0.15:
                    action, card = "turn", self.stock.pop()
                    self.seen.add(card)
                else:
                    action, card = "play", self.rng.choice(self.hands[player])
                    self.give_up(player, card)
                lying.append((player, card))
                rounds[-1].append((player, card))
                yield move(player, action, card)
            heights = [height(card) for _, card in rounds[-1]]
            level = [p for p, h in zip(players, heights, strict=True) if heights.count(h) > 1]
            top = [p for p, h in zip(players, heights, strict=True) if h == max(heights)]
            players = level if self.rule("ties") == "any" and level else top
            if len(players) == 1:
                self.piles[top[0]] += [card for _, card in lying]
                while extra := self.slough(rounds):
                    self.piles[top[0]].append(extra[1])
                    yield move(extra[0], "slough", extra[1])
                return top[0]
            if self.rule("ties") == "take_back":
                own = [(p, card) for p, card in rounds[-1] if p in top]
                rest = sorted((card for p, card in lying if (p, card) not in own), key=height)
                for player, card in own + [(top[-1 - i % len(top)], c) for i, c in enumerate(rest)]:
                    self.piles[player].append(card)
                return top[0]

    def slough(self, rounds):
        rounds = [[(p, height(card)) for p, card in plays] for plays in rounds if plays]
        if not self.rule("slough") or not rounds or self.rng.random() < 0.4:
            return None
        beaten = {h for plays in rounds for _, h in plays if any(h < other for _, other in plays)}
        beaten.discard(max(h for _, h in rounds[-1]))
        choices = [(p, c) for p, _ in rounds[0] for c in self.hands[p] if height(c) in beaten]
        if choices:
            self.give_up(*(choice := self.rng.choice(choices)))
            return choice
        return None

    def show(self):
        short = [p for p in self.around(self.dealer + 1) if self.counts()[p] < 6]
        short = short if self.rule("dreck") else []
        for player in range(self.n):
            hidden = [c for c in self.hands[player] + self.piles[player] if c not in self.seen]
            if hidden and (short or self.rng.random() < 0.3):
                yield move(player, "show", *hidden)
        card, self.last_card, self.trump = self.last_card, None, self.last_card[0]
        self.piles[self.drawer].append(card)
        self.take_up_piles()
        if short:
            every = [c for hand in self.hands for c in hand]
            dreck = [c for c in every if c[1] in "2345" or c == self.trump + "6"]
            self.hands = [[c for c in hand if c not in dreck] for hand in self.hands]
            for place, low in enumerate(self.rng.sample(dreck, len(dreck))):
                self.hands[short[place % len(short)]].append(low)
        yield move(self.drawer, "trump", card)

    def take_up_piles(self):
        self.hands = [hand + pile for hand, pile in zip(self.hands, self.piles, strict=True)]
        self.piles = [[] for _ in self.piles]

    def refill(self, player):
        while self.stock and len(self.hands[player]) < 3:
            self.hands[player].append(self.stock.pop())
            self.drawer = None if self.stock else player

    def open_trump(self):
        self.trump, turn, led = self.stock[0][0], (self.dealer + 1) % self.n, None
        yield move(self.dealer, "trump", self.stock[0])
        while self.stock or led:
            other = self.rng.randrange(self.n)
            trumps = [card for card in self.hands[other] if card[0] == self.trump]
            if self.stock and self.trump + "2" in trumps and self.stock[0] != self.trump + "2":
                self.hands[other].remove(self.trump + "2")
                self.hands[other].append(self.stock[0])
                self.stock[0] = self.trump + "2"
                yield move(other, "swap")
                continue
            if self.stock and len(trumps) > 2:
                self.hands[other] = [c for c in self.hands[other] if c not in trumps[:3]]
                self.piles[other] += trumps[:3]
                self.refill(other)
                yield move(other, "lay_aside", *trumps[:3])
                continue
            player = turn
            able = [c for c in self.hands[player] if not led or self.beats(c, led, None)]
            if not able:
                self.hands[player].append(led)
                led, turn = None, (player + 1) % self.n
                yield move(player, "pickup")
                continue
            card = self.rng.choice(able)
            self.hands[player].remove(card)
            self.refill(player)
            self.piles[player] += [led, card] if led else []
            led, turn = (None, player) if led else (card, (player + 1) % self.n)
            yield move(player, "play", card)
        self.take_up_piles()

    def beats(self, card, top, safe_suit):
        if card[0] == top[0]:
            return height(card) > height(top)
        return card[0] == self.trump and top[0] != safe_suit

    def plays(self, hand):
        kind = self.rule("sequences", "none")
        for card in hand:
            run = [card]
            yield [card]
            while run[-1][1] != "A" and (up := card[0] + ORDER[height(run[-1]) + 1]) in hand:
                run.append(up)
                if {"any": 1, "three": len(run) > 2, "from_two": card[1] == "2"}.get(kind):
                    yield list(run)

    def shed(self):
        safe_suit = {
            "colour": dict(zip("CSHD", "SCDH", strict=True))[self.trump],
            "electric": "S" if self.trump == "C" else "C",
        }.get(self.rule("anti_trump"))
        empty, fate = [p for p in range(self.n) if not self.hands[p]], self.rule("empty_handed")
        if empty and fate == "loses":
            self.losers = empty
            return
        self.out, turn, table, size = ([] if fate == "blue" else empty), self.drawer, [], 0
        while True:
            still_in = [p for p in self.around(turn) if p not in self.out]
            waiting = [p for p in still_in if table or self.hands[p]]
            if len(still_in) == 1 or not waiting:
                self.losers = sorted(still_in)
                return
            player, hand = waiting[0], self.hands[waiting[0]]
            size, turn = size if table else len(still_in), player + 1
            able = [
                p
                for p in self.plays(hand)
                if not table or self.beats(p[0], table[-1][-1], safe_suit)
            ]
            if table and (not able or self.rng.random() < 0.05):
                hand += self.pick_up(table)
                yield move(player, "pickup")
                continue
            cards = self.rng.choice(able)
            if self.rng.random() < 0.8:  # Players spare their trumps and high cards.
                cards = min(able, key=lambda p: (p[0][0] == self.trump, height(p[0]), -len(p)))
            hand[:] = [card for card in hand if card not in cards]
            cut = self.rule("trump_ends_trick") and len(table) and table[-1][0][0] != cards[0][0]
            table.append(cards)
            self.out += [] if hand else [player]
            if len(table) == size or cut:
                table, turn = [], player
            yield move(player, "play", *self.rng.sample(cards, len(cards)))

    def pick_up(self, table):
        kind = self.rule("pickup", "last")
        if kind == "lowest_card" and len(table[0]) > 1:
            return [table[0].pop(0)]
        taken = table.pop(-1 if kind == "last" else 0)
        while kind == "lowest_run" and table:
            if table[0][0][0] != taken[-1][0] or height(table[0][0]) != height(taken[-1]) + 1:
                break
            taken = taken + table.pop(0)
        return taken
