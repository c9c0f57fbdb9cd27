"""Skitgubbe's refusals in words. Each says what would be legal."""

from flask_babel import lazy_gettext as _

REFUSALS = {
    "no_loser": _("Say who was left holding cards."),
    "all_lose": _("Not everybody can lose: name whoever was left holding cards."),
    "losers_against_moves": _("By these moves the loser is %(player)s."),
    "no_trump": _("Say which suit is trumps."),
    "no_leader": _("Say who leads: whoever drew the trump card."),
    "bad_hand_size": _("Say how many cards %(player)s holds, from 0 to 52."),
    "bad_card_total": _("The hands must add up to between 1 and 52 cards, not %(count)s."),
    "no_card": _("Name the card."),
    "one_card_at_a_time": _("There are no sequences in this game: play one card."),
    "pickup_names_cards": _("A pick-up names no cards: the rules say which are taken."),
    "not_in_phase_one": _("In phase one, play a card from the hand or turn one from the stock."),
    "trump_card_due": _("Phase one is over: %(player)s must show the trump card."),
    "not_in_phase_two": _("In phase two, play a card or pick up."),
    "cannot_turn": _("The stock’s last card can’t be turned: play from the hand."),
    "shows_too_many": _("%(player)s doesn’t hold that many unseen cards, only %(hidden)s."),
    "card_on_pile": _("%(card)s lies on %(other)s’s pile until phase two."),
    "card_held": _("%(card)s is known to be in %(other)s’s hand."),
    "card_on_table": _("%(card)s is already on the table."),
    "card_discarded": _("%(card)s has been discarded."),
    "not_in_hand": _("All of %(player)s’s cards are known, and %(card)s is not one of them."),
    "does_not_beat": _(
        "%(card)s doesn’t beat %(top)s: play a higher card of that suit or a trump, or pick up."
    ),
    "does_not_beat_trump": _("%(card)s doesn’t beat %(top)s: play a higher trump, or pick up."),
    "nothing_to_pick_up": _("The table is empty, so %(player)s must lead a card."),
}
