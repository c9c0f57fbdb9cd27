"""QiuQiu, or Domino 99."""
