/** A tournament with its organiser and entrants, as tests drive it. */
export class Tournament {
  players = [];

  constructor(organiser, { id, invite }) {
    Object.assign(this, { organiser, id, invite, path: `/tournaments/${id}` });
  }

  /** `entrants` is a number of new guests, or callers. */
  static async open(server, entrants, fields = {}, organiser) {
    organiser ??= await server.guest("Organiser");
    const view = await organiser.post("/tournaments", { name: "Open", system: "swiss", ...fields });
    const it = new Tournament(organiser, view);
    for (let i = 0; i < (entrants.length ?? entrants); i++)
      await it.enter(entrants[i] ?? (await server.guest(`Player ${i + 1}`)));
    return it;
  }

  async enter(caller) {
    await caller.post(`${this.path}/join`, { invite: this.invite });
    this.players.push(caller);
    return caller;
  }

  /** Sends a command as the organiser. */
  send(command, args) {
    return this.organiser.post(`${this.path}/${command}`, args);
  }

  view() {
    return this.organiser.get(this.path);
  }

  async pairings() {
    return (await this.view()).rounds.at(-1).pairings;
  }

  caller(id) {
    return this.players.find(({ player }) => player.id === id);
  }

  async pointsOf(id) {
    return (await this.view()).standings.find(({ player }) => player.id === id).points;
  }

  async move({ match, ...colors }, points) {
    for (const [i, point] of points.split(" ").entries())
      await this.caller(i % 2 ? colors.white : colors.black).post(`/matches/${match}/move`, {
        point,
      });
  }

  resign(pairing, color = "white") {
    return this.caller(pairing[color]).post(`/matches/${pairing.match}/resign`);
  }

  /** Black wins every game of the latest round that is still open. */
  async playRound() {
    const open = (await this.pairings()).filter(({ result }) => !result);
    await Promise.all(open.map((pairing) => this.resign(pairing)));
    return this.view();
  }
}
