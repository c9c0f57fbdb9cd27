"""Skat's refusals in words."""

from flask_babel import lazy_gettext as _

REFUSALS = {
    "no_declarer": _("Say who declared."),
    "sits_out": _("%(player)s sits out this deal, and can’t declare."),
    "no_game": _("Say which game was played."),
    "passed_has_no_game": _("A hand that was passed in has no declarer, bid or result."),
    "no_such_bid": _("No game is worth %(bid)s, so it is no bid. The nearest is %(nearest)s."),
    "no_matadors": _("Say with or without how many matadors."),
    "grand_matadors": _("Only the jacks are trumps in Grand, so it has 1 to 4 matadors."),
    "suit_matadors": _("A suit game has eleven trumps, so it has 1 to 11 matadors."),
    "matadors_against_cards": _("The cards give other matadors (%(counted)s): give just one."),
    "not_twelve_cards": _("Matadors count over twelve cards, hand and skat, not %(count)s."),
    "announcement_needs_hand": _("Schneider and Schwarz can only be announced in a Hand game."),
    "no_outcome": _("Say how the game ended, or give the declarer’s card points."),
    "outcome_against_points": _("That outcome doesn’t go with %(points)s card points."),
    "tricks_without_points": _("Give the declarer’s card points along with the tricks."),
    "points_out_of_range": _("Card points run from 0 to 120, so %(points)s can’t be right."),
    "no_one_point_card": _("No card is worth 1, so nobody ends on %(points)s: count again."),
    "tricks_out_of_range": _("There are ten tricks, so %(tricks)s can’t be right."),
    "all_tricks": _("Ten tricks and the skat are all 120 card points, not %(points)s."),
    "points_without_trick": _(
        "Without a trick only the skat counts, 22 at most, and no two cards make %(points)s."
    ),
    "points_against_tricks": _(
        "With that many tricks (%(tricks)s), no cards make %(points)s points: count again."
    ),
    "null_announcement": _("A Null has no Schneider or Schwarz to announce."),
    "null_matadors": _("A Null has no trumps, and so no matadors."),
    "null_points": _("Card points don’t count in a Null: say whether it was won or lost."),
    "null_outcome": _("A Null is simply won or lost, with no Schneider or Schwarz."),
    "null_overbid": _(
        "This Null is worth %(value)s and can’t be declared over a bid of %(bid)s: "
        "write it as a lost suit game or Grand of the declarer’s choice, with that bid."
    ),
}
