// Written by tests/web/declarations.py. abdsl/table/shapes.py describes each field.

export type Text = Part[];
export type Page = Section[];

export interface Part {
  type: string;
  text: string;
  key?: string;
  tone?: "quiet" | "gain" | "loss" | "danger" | "cost" | "memory" | "player";
}

export interface Pile {
  ref: string;
  key: string;
  count: number;
  label: string;
}

export interface Card {
  ref: string;
  key: string;
  id: string;
  title: string;
  kind: string;
  text: Part[];
  holds: Pile[];
  changes: Part[][];
  area?: string;
  skills?: string[];
  price?: string;
  coins?: number;
  other_side?: Card;
  secret?: boolean;
}

export interface Slot {
  points: number;
  income: number;
  goods: Pile | null;
}

export interface Sale {
  ref: string;
  key: string;
  price: number;
  label: string;
}

export interface Village {
  ref: string;
  seat: number;
  name: string;
  is_bot: boolean;
  passed: boolean;
  lost: boolean;
  score: number;
  income: number;
  beds: number;
  reputation: number;
  supply: Pile[];
  track: Slot[];
  villagers: Card[];
  houses: Card[];
  outposts: Card[];
  empty_caves: number;
  rules: Card[];
  hand: Card[];
  hidden_cards: number;
  reserved: Card[];
  set_aside: Card[];
  lasting: Part[][];
  memories: string[];
  sale: Sale | null;
}

export interface Row {
  ref: string;
  key: string;
  title: string;
  cards: Card[];
}

export interface Deck {
  ref: string;
  key: string;
  title: string;
  holds: "caves" | "cards";
  size: number;
  top: Card | null;
  showing: Card | null;
  discards: string[];
}

export interface Goal {
  title: string;
  met: boolean;
  label: Part[];
  text: Part[];
}

export interface Die {
  face: number;
  lanterns: number;
  key: string;
  label: string;
  ref?: string;
}

export interface ReputationStep {
  position: number;
  points: number;
  seats: number[];
}

export interface Snapshot {
  seat: number;
  revision: number;
  title: string;
  round: number;
  last_round: number;
  chapter: number;
  first_player: number;
  waiting_for: number | null;
  villages: Village[];
  rows: Row[];
  decks: Deck[];
  set_aside: Card[];
  shared: Pile[];
  board_cider: number;
  reputation: ReputationStep[];
  goals: Goal[];
  dice: Die[];
}

export interface Odds {
  explore: number;
  on_the_dice: number;
  with_injuries: number;
}

export interface Option {
  id: string;
  number: number | null;
  verb: string;
  label: Part[];
  detail: Part[];
  group: string;
  about: string[];
  names: string[];
  refusal: string;
  odds: Odds[];
}

export interface Range {
  least: number;
  most: number;
}

export interface Menu {
  seat: number;
  revision: number;
  question: string;
  title: Part[];
  options: Option[];
  shortcuts: Option[];
  cards: Card[];
  finish: Option | null;
  several: boolean;
  wanted: Range | null;
  numbers: Range | null;
  obvious: string[];
  notes: Part[][];
  typing: string;
  begun: string;
  drafted: string[];
  can_go_back: boolean;
  secret: boolean;
}

export interface Hint {
  move: string;
  text: string;
  steps: string[];
  about: string[];
}

export interface Change {
  kind: string;
  seat: number;
  text: Part[];
  cause: string;
  key: string;
  amount: number;
}

export interface LogEntry {
  kind: string;
  seat: number;
  headline: Part[];
  changes: Change[];
  line: Part[];
  dice: Die[];
  key: string;
}

export interface Log {
  entries: LogEntry[];
  next: number;
}

export interface PageLine {
  label: Part[];
  text: Part[];
  bullet: boolean;
  depth: number;
}

export interface Section {
  title: string;
  lines: PageLine[];
}

export interface PlayerScore {
  seat: number;
  name: string;
  points: number[];
  details: string[];
  goals: Part[];
  wins: boolean;
}

export interface Scores {
  title: string;
  finished: boolean;
  columns: string[];
  players: PlayerScore[];
  verdict: string;
}

export interface Frame {
  table: Snapshot | null;
  menu: Menu | null;
  story: LogEntry[];
  news: LogEntry[];
  is_whole_log: boolean;
  handover: string;
  waits_for_bot: boolean;
  scores: Scores | null;
  in_hand: string;
}

export interface Sitting {
  id: string;
  seats: string[];
  welcome: Section[];
  ratings: number[];
  unpictured: string[];
}

export interface Words {
  loading: string;
  noScript: string;
  cannotStart: string;
  cutShort: string;
  newGame: string;
  players: string;
  person: string;
  bot: string;
  name: string;
  first: string;
  lots: string;
  play: string;
  savedGames: string;
  finished: string;
  delete: string;
  reallyDelete: string;
  open: string;
  licences: string;
  unofficial: string;
  howToTouch: string;
  ready: string;
  exhausted: string;
  injured: string;
  sent: string;
  above: string;
  below: string;
  noCaves: string;
  emptyCave: string;
  secretCard: string;
  secret: string;
  track: string;
  slot: string;
  cards: string;
  rules: string;
  reserved: string;
  setAside: string;
  inEffect: string;
  memories: string;
  market: string;
  showing: string;
  discarded: string;
  shared: string;
  goals: string;
  score: string;
  income: string;
  beds: string;
  reputation: string;
  cider: string;
  passed: string;
  lost: string;
  firstPlayer: string;
  yourTurn: string;
  turnOf: string;
  thinking: string;
  freeActions: string;
  notAllowed: string;
  stillReady: string;
  pickMore: string;
  pickThis: string;
  otherSide: string;
  coins: string;
  tooMany: string;
  goOn: string;
  back: string;
  less: string;
  more: string;
  seeTable: string;
  seeStory: string;
  passOn: string;
  iAmReady: string;
  gameOver: string;
  undo: string;
  undone: string;
  hint: string;
  notYourMove: string;
  doIt: string;
  log: string;
  scores: string;
  note: string;
  menu: string;
  close: string;
  keys: string;
  noteTitle: string;
  noteAbout: string;
  wholeGame: string;
  thisStory: string;
  noteOnCard: string;
  keepNote: string;
  rate: string;
  stars: string;
  sendBack: string;
  save: string;
  saved: string;
  nextChapter: string;
  leave: string;
  noStorage: string;
  otherTab: string;
  failed: string;
}
