// Generated from wordrace.protocol by `make types`. Do not edit.
export const OPTIONS = /** @type {const} */ ({
  mode: {"usual": "race", "choices": ["solo", "race", "daily"]},
  length: {"usual": 5, "min": 2, "max": 15},
  max_guesses: {"usual": 6, "min": 1, "max": 20},
  difficulty: {"usual": "normal", "choices": ["normal", "hard", "ultra"]},
  seats: {"usual": 2, "min": 2, "max": 100},
  clock: {"usual": 300, "min": 1, "max": 3600},
  countdown: {"usual": 3, "min": 0, "max": 30},
  win: {"usual": "first", "choices": ["first", "fewest", "fewest_tied"]},
  rivals: {"usual": "marks", "choices": ["marks", "count"]},
  host_plays: {"usual": "true", "choices": ["true", "false"]},
  number: {"usual": null, "min": 0, "max": 1000000},
  rounds: {"usual": null, "min": 1, "max": 1000},
  shuffle: {"usual": "false", "choices": ["true", "false"]},
  scoring: {"usual": null, "choices": ["points", "wins", "knockout"]},
  advance: {"usual": null, "min": 0, "max": 600},
  teams: {"usual": null, "min": 2, "max": 8},
  clues: {"usual": null, "choices": ["during", "after"]},
});
export const LIMITS = {"name": 24, "league": 40, "title": 60, "homework": 100};
