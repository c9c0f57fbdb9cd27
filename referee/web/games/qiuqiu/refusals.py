"""QiuQiu's refusals in words."""

from flask_babel import lazy_gettext as _

REFUSALS = {
    "no_such_tile": _("“%(text)s” is no tile: each end has 0 to 6 pips, as in 6-4."),
    "tile_twice": _("The tile %(tile)s is there twice, and the set has only one."),
    "not_four_tiles": _("A hand is four tiles, not %(count)s."),
    "shows_not_four": _("%(player)s must show four tiles, not %(count)s."),
    "not_two_pairs": _("%(player)s must lay two pairs of two tiles."),
    "tiles_and_pairs": _("Give %(player)s’s tiles or their pairs, not both."),
    "must_show": _("%(player)s has not folded, and must show four tiles."),
    "all_shown": _("Everyone has four tiles. Tap a name to change theirs."),
    "no_winner": _("Say who won, or compare the tiles."),
    "no_amount": _("Say how many chips %(player)s put in."),
    "no_stake": _("Say how many chips each put in."),
    "bad_amount": _("%(player)s’s chips can’t be negative, or more than %(most)s."),
    "hand_needs_two": _("A hand needs two players or more."),
    "all_folded": _("Not everybody can fold: the last player left takes the pot."),
    "winner_not_in": _("%(player)s folded or sat out, and can’t win."),
    "pot_undecided": _(
        "No winner paid into the side pot of %(amount)s: compare the tiles to decide it."
    ),
}
