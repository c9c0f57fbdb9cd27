from bench import games

games.qiuqiu_odds()
