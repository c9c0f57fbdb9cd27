"""The Skat pad. Each module adds one of its screens, with that screen's fields and buttons."""

from referee.web.games.skat.pads.auction import AuctionScreen
from referee.web.games.skat.pads.counting import CountingScreen
from referee.web.games.skat.pads.disputes import DisputeScreen
from referee.web.games.skat.pads.ramsch import RamschScreen
from referee.web.games.skat.pads.tricks import TricksScreen


class SkatPad(AuctionScreen, DisputeScreen, TricksScreen, CountingScreen, RamschScreen):
    """One form, so that whatever is entered on one screen is still there on the next."""

    def press(self, key: str, value: str) -> None:
        if key == "revoked":  # The cards have answered the first two questions of a dispute.
            play = self.play()
            by_declarer = play.revoke and play.revoke.player == play.declarer
            self.answers.data = "revoke declarer" if by_declarer else "revoke defenders"
            self.matadors.data, self.step.data = play.matadors, "dispute"
        else:
            super().press(key, value)
