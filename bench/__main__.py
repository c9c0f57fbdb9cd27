from bench import games

games.qiuqiu_odds()
games.skitgubbe_replay()
