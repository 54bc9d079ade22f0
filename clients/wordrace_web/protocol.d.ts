// The parts of docs/protocol.md that the client reads. A test holds these to wordrace.protocol.

interface Settings {
  mode: string;
  dictionary: string;
  length: number;
  max_guesses: number;
  difficulty: string;
  seats: number | null;
  clock: number | null;
  win: string | null;
  rivals: string | null;
  number: number | null;
}

interface RowView {
  word: string | null;
  marks: string | null;
  ms: number;
}

interface Player {
  id: string;
  name: string;
  bot: boolean;
}

interface Credentials extends Player {
  token: string;
}

interface PlayerView extends Player {
  ready: boolean;
  online: boolean;
  status: string;
  place: number | null;
  rows: RowView[];
  wins: number;
}

interface View {
  id: string;
  status: string;
  you: string | null;
  host: string;
  player_count: number;
  settings: Settings;
  now: number;
  starts_at: number | null;
  ends_at: number | null;
  players: PlayerView[];
  winner: string | null;
  answer: string | null;
  salt: string | null;
  commitment: string;
  chosen_word: boolean;
  dictionary_hash: string;
  rematch: string | null;
  round: number;
  challenge: string | null;
  quick: boolean;
  rated: boolean;
  practice: boolean;
}

interface Today {
  number: number;
  date: string;
  next_at: number;
}

interface ServerInfo {
  now: number;
  public_url: string | null;
  lan_url: string | null;
  needs_access_code: boolean;
  leaderboards: boolean;
  house_bots: string[];
  today: Today;
}

interface Code {
  code: string;
}

interface DictionaryInfo {
  name: string;
  lengths: number[];
  default_length: number;
}

interface Alphabet {
  keyboard: string[][];
}

interface RowReview {
  word: string;
  marks: string;
  before: number;
  after: number;
  best: string;
  skill: number;
  luck: number;
}

interface BoardReview extends Player {
  rows: RowReview[];
}

interface Review {
  players: BoardReview[];
}

interface Replay {
  game: View;
}

interface Rating {
  rating: number;
  games: number;
  provisional: boolean;
}

interface RaceRecord {
  played: number;
  won: number;
  drawn: number;
  lost: number;
}

interface Stats {
  played: number;
  win_rate: number;
  current_streak: number;
  best_streak: number;
  distribution: Record<string, number>;
  races: RaceRecord;
  rating: Rating | null;
}

interface PastGame {
  id: string;
  mode: string;
  finished_at: number;
  status: string;
  guesses: number;
  max_guesses: number;
  answer: string;
  place: number;
  won: boolean;
  player_count: number;
  counted: boolean;
  number: number | null;
  challenge: string | null;
}

interface Day {
  number: number;
  status: string;
  guesses: number;
}

interface Ranked extends Rating {
  rank: number;
  id: string;
  name: string;
}

interface Leaderboard {
  entries: Ranked[];
}

interface DailyResult {
  rank: number;
  id: string;
  name: string;
  guesses: number | null;
  ms: number;
}

interface DailyLeaderboard {
  number: number;
  people: DailyResult[];
  bots: DailyResult[];
}

interface Attempt extends Player {
  status: string;
  rows: RowView[];
}

interface Challenge {
  id: string;
  by: Player;
  settings: Settings;
  expires_at: number;
  attempt_count: number;
  game: string | null;
  answer: string | null;
  attempts: Attempt[] | null;
}
