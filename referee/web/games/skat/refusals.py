"""Skat's refusals in words."""

from referee.web.games.skat.disputes import JUDGEMENT
from referee.web.support.i18n import lazy_gettext as _

REFUSALS = {
    "no_declarer": _("Say who declared."),
    "sits_out": _("%(player)s sits out this deal."),
    "nobody_declared": _("Nobody declares in a Ramsch, or in a hand that is passed in."),
    "not_played_here": _("This table doesn’t play %(rule)s."),
    "re_needs_kontra": _("Re answers a Kontra, and can’t be said without one."),
    "only_grand_hand": _("Only a Grand Hand can be played instead of a Ramsch."),
    "no_game": _("Say which game was played."),
    "passed_has_no_game": _("A hand that was passed in has no declarer, bid or result."),
    "no_such_bid": _("No game is worth %(bid)s, so it is no bid. The nearest is %(nearest)s."),
    "two_bids": _(
        "Both %(bid)s and %(higher)s are bid: delete the typed bid, or tap “?” to keep it."
    ),
    "no_jump": _("Type the bid to jump to."),
    "bid_too_low": _("%(standing)s is already bid, so %(bid)s is too low."),
    "hold_or_pass": _("It is for %(player)s to hold %(bid)s or pass."),
    "bid_or_pass": _("It is for %(player)s to name a bid or pass."),
    "auction_over": _("The auction is over, and no call follows."),
    "auction_not_over": _("The auction is not over: %(player)s is to speak."),
    "nobody_bid": _("Nobody bid in the auction, so nobody declares."),
    "declarer_against_calls": _("The auction made %(player)s the declarer."),
    "bid_against_calls": _("The auction ended at %(bid)s."),
    "not_the_trumps": _("Give either all twelve cards, or only this game’s trumps among them."),
    "not_the_skat": _("The skat is two of the declarer’s cards at most."),
    "follows_from_plays": _("%(field)s follows from the cards played: leave it out."),
    "no_matadors": _("Say with or without how many matadors."),
    "grand_matadors": _("Only the jacks are trumps in Grand, so it has 1 to 4 matadors."),
    "suit_matadors": _("A suit game has eleven trumps, so it has 1 to 11 matadors."),
    "matadors_against_cards": _(
        "The cards give other matadors: send the cards or the count, not both."
    ),
    "matadors_against_plays": _("By the trumps that were played, it can’t be “%(lit)s”."),
    "matadors_against_trumps": _(
        "The tapped trumps count as “%(counted)s”, but another key is lit."
    ),
    "skat_without_trumps": _(
        "Tap the declarer’s trumps too, or the matadors over all twelve cards."
    ),
    "jack_and_no_jack": _("Both a jack and “No jack” are lit: put one of them out."),
    "not_twelve_cards": _("Matadors count over twelve cards, hand and skat, not %(count)s."),
    "announcement_needs_hand": _("Schneider and Schwarz can only be announced in a Hand game."),
    "no_outcome": _("Say how the game ended, or give the declarer’s card points."),
    "ask_won": _("With the remaining tricks, did %(player)s win or lose?"),
    "ask_schneider": _("Did %(player)s make the announced Schneider?"),
    "ask_schwarz": _("Did %(player)s take every trick?"),
    "outcome_against_points": _("That outcome doesn’t go with %(points)s card points."),
    "schwarz_unsaid": _(
        "With %(points)s card points it may be Schwarz: did both sides take a trick?"
    ),
    "declarers_pile": _(
        "The declarer’s pile has three cards a trick and the skat, so not %(count)s."
    ),
    "defenders_pile": _("The defenders’ pile has three cards a trick, so not %(count)s."),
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
    "no_ramsch_loser": _("Say who took the most card points, or all the tricks."),
    "no_ramsch_points": _("Say with how many card points."),
    "pushes_unsaid": _("How often was the skat pushed?"),
    "ramsch_loser_points": _("Nobody loses a Ramsch like that with %(points)s: count again."),
    "ramsch_points": _(
        "Three players’ points and a skat of two cards make 120, so %(total)s can’t be their sum."
    ),
    "ramsch_tricks": _("The three players’ tricks must make ten."),
    "ramsch_twice": _("Give either the losers and their points, or everyone’s points and tricks."),
    "durchmarsch_and_loss": _("A Durchmarsch is no loss, so it has no card points or Jungfrau."),
    "no_last_trick": _("The skat goes with the last trick: say who took it."),
    "dispute_unanswered": _("A question about what happened is still to be answered."),
    "whose_offence": _("Say which side it was."),
    "standing_has_no_bearing": _("How the game stood has no bearing on this ruling."),
    "asked_without_showing": _("A level is asked for only when the declarer shows the cards."),
    "sure_trick_without_throwing": _("A sure trick matters only when a side throws its cards in."),
    "thrower_takes_all": _("The side that threw its cards in can’t have taken every trick."),
    "sure_trick_unsaid": _(
        "Had the side that threw a sure trick, such as the jack of clubs? Then it is not Schwarz."
    ),
    "incident_decides": _("The ruling decides this game: leave out %(field)s."),
    "incident_and_game": _("A new deal has no game, and cards played show their own offences."),
    "nothing_announced": _("Nothing was announced in this game, so no announcement had failed."),
    "needs_judgement": JUDGEMENT,
    "null_announcement": _("A Null has no Schneider, Schwarz or Spitze to announce."),
    "null_matadors": _("A Null has no trumps, and so no matadors."),
    "null_points": _("Card points don’t count in a Null: say whether it was won or lost."),
    "null_outcome": _("A Null is simply won or lost, with no Schneider or Schwarz."),
    "null_overbid": _(
        "This Null is worth %(value)s and can’t be declared over a bid of %(bid)s: "
        "write it as a lost suit game or Grand of the declarer’s choice, with that bid."
    ),
}
