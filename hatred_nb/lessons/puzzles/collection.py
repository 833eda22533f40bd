"""Our puzzles, as tools/mine_puzzles.py prints them, each with its blind chance and its idea.

Links go by a puzzle's number, so a new one takes a new number.
"""

from hatred_nb.lessons.puzzles.puzzle import Origin, Puzzle

PUZZLES = (
    Puzzle(1, "easy", Origin("quick jokers=4", 1840, "random random", 145)),  # 1 in 2, joker-place
    Puzzle(2, "easy", Origin("quick jokers=4", 1858, "random random", 152)),  # 1 in 2, joker-place
    Puzzle(3, "easy", Origin("hatred any_start=yes", 16, "random random", 310)),  # 1 in 3, hold-back
    Puzzle(4, "easy", Origin("hatred jokers=4", 199, "random random", 284)),  # 1 in 4, hold-back
    Puzzle(5, "easy", Origin("quick jokers=4", 1654, "random random", 140)),  # 1 in 4, joker-place
    Puzzle(6, "easy", Origin("hatred jokers=4", 705, "greedy greedy", 309)),  # 1 in 4, hold-back
    Puzzle(7, "easy", Origin("easy", 2107, "random random", 290)),  # 1 in 4, which-pile
    Puzzle(8, "easy", Origin("hatred jokers=4", 756, "greedy greedy", 276)),  # 1 in 4, hold-back
    Puzzle(9, "easy", Origin("easy", 73, "random random", 301)),  # 1 in 8, which-pile
    Puzzle(10, "easy", Origin("hatred any_start=yes", 81, "greedy greedy", 241)),  # 1 in 9, higher-first
    Puzzle(11, "easy", Origin("hatred any_start=yes", 514, "random random", 312)),  # 1 in 12, higher-first
    Puzzle(12, "easy", Origin("easy", 2962, "random random", 302)),  # 1 in 12, higher-first
    Puzzle(13, "medium", Origin("quick jokers=4", 2616, "greedy greedy", 131)),  # 1 in 14, keep-joker
    Puzzle(14, "medium", Origin("hatred jokers=4", 239, "random greedy", 290)),  # 1 in 15, keep-joker
    Puzzle(15, "medium", Origin("easy", 2602, "random random", 285)),  # 1 in 16, which-pile
    Puzzle(16, "medium", Origin("quick jokers=4", 561, "greedy greedy", 117)),  # 1 in 16, joker-place
    Puzzle(17, "medium", Origin("hatred jokers=4", 1039, "random random", 309)),  # 1 in 16, hold-back
    Puzzle(18, "medium", Origin("hatred jokers=4", 1998, "greedy greedy", 288)),  # 1 in 17, joker-place
    Puzzle(19, "medium", Origin("hatred any_start=yes", 140, "random greedy", 266)),  # 1 in 22, hold-back
    Puzzle(20, "medium", Origin("hatred jokers=4", 2166, "greedy greedy", 239)),  # 1 in 30, joker-place
    Puzzle(21, "medium", Origin("quick jokers=4", 479, "random greedy", 127)),  # 1 in 43, higher-first
    Puzzle(22, "medium", Origin("easy", 2248, "random random", 291)),  # 1 in 76, higher-first
    Puzzle(23, "medium", Origin("easy", 295, "random random", 282)),  # 1 in 85, hold-back
    Puzzle(24, "medium", Origin("hatred any_start=yes", 148, "random random", 304)),  # 1 in 92, higher-first
    Puzzle(25, "hard", Origin("hatred any_start=yes", 1276, "random random", 300)),  # 1 in 114, higher-first
    Puzzle(26, "hard", Origin("hatred any_start=yes", 1510, "random random", 306)),  # 1 in 137, higher-first
    Puzzle(27, "hard", Origin("hatred jokers=4", 4524, "greedy greedy", 288)),  # 1 in 162, keep-joker
    Puzzle(28, "hard", Origin("easy", 1039, "random random", 281)),  # 1 in 192, higher-first
    Puzzle(29, "hard", Origin("hatred jokers=4", 4828, "random random", 322)),  # 1 in 192, hold-back
    Puzzle(30, "hard", Origin("hatred any_start=yes", 1264, "random random", 248)),  # 1 in 192, higher-first
    Puzzle(31, "hard", Origin("hatred any_start=yes", 820, "random random", 306)),  # 1 in 223, higher-first
    Puzzle(32, "hard", Origin("hatred any_start=yes", 358, "random random", 291)),  # 1 in 274, higher-first
    Puzzle(33, "hard", Origin("hatred any_start=yes", 1045, "random random", 293)),  # 1 in 313, higher-first
    Puzzle(34, "hard", Origin("hatred jokers=4", 3724, "random random", 298)),  # 1 in 512, hold-back
    Puzzle(35, "hard", Origin("hatred any_start=yes", 1036, "random random", 305)),  # 1 in 549, higher-first
    Puzzle(36, "hard", Origin("hatred any_start=yes", 304, "random random", 290)),  # 1 in 558, higher-first
)
