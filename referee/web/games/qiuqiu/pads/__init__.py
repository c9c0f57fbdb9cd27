"""QiuQiu's pads: one hand, a showdown, and a table's hand from the ante on."""
