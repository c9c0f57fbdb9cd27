"""Skitgubbe's refusals in words. Each says what would be legal."""

from referee.web.texts import lazy_gettext as _

REFUSALS = {
    "no_loser": _("Say who was left holding cards."),
    "all_lose": _("Not everybody can lose: name whoever was left holding cards."),
    "losers_against_moves": _("The moves give other losers, or another order: leave these out."),
    "no_trump": _("Say which suit is trumps."),
    "no_leader": _("Say who leads: whoever drew the trump card."),
    "bad_hand_size": _("Say how many cards %(player)s holds, from 0 to 52."),
    "bad_card_total": _("The hands must add up to between 1 and 52 cards, not %(count)s."),
    "no_card": _("Name the card."),
    "one_card_at_a_time": _("This move is one card at a time."),
    "names_no_cards": _("A pick-up or a swap names no cards: the rules say which they are."),
    "no_sequences": _("There are no sequences in this game: play one card."),
    "not_a_sequence": _("A sequence is cards in a row of one suit, and the ace is only high."),
    "sequence_too_short": _("A sequence needs three cards or more: play those, or a single card."),
    "sequence_not_from_two": _("A sequence must start at the 2: play that, or a single card."),
    "no_sloughs": _("There are no sloughs in this game: play one card in turn."),
    "slough_needs_play": _("%(player)s can slough only after playing to a trick that is open."),
    "rank_not_lost": _("%(card)s can’t be sloughed, only these ranks that have lost: %(ranks)s."),
    "nothing_lost": _("No rank has lost in this trick yet, so nothing can be sloughed."),
    "dreck_due": _("A dreck is due: first name %(player)s’s hidden cards."),
    "not_three_trumps": _("Exactly three trumps are laid aside."),
    "stock_gone": _("The stock is gone, and with it the swap and laying aside."),
    "card_face_up": _("%(card)s lies face up under the stock."),
    "blue_must_pick_up": _("%(player)s is Blåmattis, with no cards yet, and must pick up."),
    "does_not_beat_anti": _(
        "%(top)s can’t be trumped: play a higher card of its suit, or pick up."
    ),
    "needs_everyone": _("%(field)s needs everyone in phase one’s trick: set contest to all."),
    "tally_only": _("This table plays another game by that name: just name the loser."),
    "draw_with_loser": _("A draw has no loser."),
    "loser_went_out": _("%(player)s went out, and so can’t have lost."),
    "not_in_phase_one": _("In phase one, play a card from the hand or turn one from the stock."),
    "trump_card_due": _("Nothing is played until %(player)s shows the trump card."),
    "play_or_pick_up": _("That is no move now: play a card, or pick up."),
    "cannot_turn": _("The stock’s last card can’t be turned: play from the hand."),
    "too_few_hidden": _("%(player)s doesn’t hold that many unseen cards, only %(hidden)s."),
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
