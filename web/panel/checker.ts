// The state of one check: two sides, their options, and the report that is current for them.
import type { Session, SideId } from "../core/session.ts";
import type { Reading } from "../core/slots.ts";
import { judgeOptions, type ReportOptions, readOptions } from "../options.ts";
import type {
  ExportFormat,
  JudgeOptions,
  ManyReport,
  Policy,
  ReadOptions,
  Report,
  ReportError,
  Role,
  SideReport,
} from "../types.ts";
import { type Connection, connect } from "../worker/client.ts";
import type { Query } from "../worker/protocol.ts";
import { fetchReport } from "../worker/report.ts";
import type { Origin } from "./origin.ts";
import { hasBrokenPolicy, isEmpty } from "./policies.ts";
import { SideQueries } from "./side-queries.ts";
import { declaringRole, type Lister, type Result, ROLES, rolesToSplit, type Slot } from "./sides.ts";
import type { Basis } from "./user-choices.ts";
import { ignore, Waiting } from "./waiting.ts";

export interface Owner {
  options(): ReadOptions & ReportOptions;
  isLocked(role: Role): boolean;
  /** A side has come, gone or is being read anew. */
  sidesChanged(): void;
  /** Awaited before each judgement, with a way to have the core read a policy. */
  prepare(read: (policy: ReportOptions["policy"]) => Promise<Basis>): Promise<void>;
  changed(): void;
}

export class Checker {
  readonly slots: Partial<Record<Role, Slot>> = {};
  /** Stays up while the same sides are read or judged anew, so that the page does not jump. */
  result: Result | undefined;
  /** Set while a side is split. `result` is then that of the `member` that is open, if one is. */
  many: ManyReport | undefined;
  member: string | undefined;
  /** A fault of the page or the core, not of a file. */
  failure: string | undefined;
  isJudging = false;

  readonly #owner: Owner;
  /** Why a side could not even be listed or opened. Until it is set anew, the other must not pass alone. */
  readonly #faults: Partial<Record<Role, unknown>> = {};
  #connection: Promise<Connection> | undefined;
  #ids = 0;
  /** Rises with each change, so that a late answer can tell that it is stale. */
  #turn = 0;
  #arrangement = 0;
  /** By a policy's text, for the sides as they are now. */
  readonly #bases = new Map<string | undefined, Basis>();
  readonly #waiting = new Waiting();

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  get isBusy(): boolean {
    return this.isJudging || ROLES.some((role) => this.slots[role]?.isRead === false);
  }

  /** The side whose own policy applies when none is given. */
  get declaring(): Origin | undefined {
    return this.result && this.#declaringIn(this.result.report, this.result.roles);
  }

  /** What the report says of the side in a zone. */
  sideOf(role: Role): SideReport | undefined {
    return [this.result?.report.source, this.result?.report.target][this.result?.roles.indexOf(role) ?? -1];
  }

  errorsOf(role: Role): ReportError[] {
    const reported = ROLES[this.result?.roles.indexOf(role) ?? -1];
    return this.result?.report.errors.filter(({ side }) => side && side === reported) ?? [];
  }

  /** Resolves once nothing is being read, judged or asked of the core, and the views have drawn the outcome. */
  whenSettled(): Promise<void> {
    return this.#waiting.settled(() => this.isBusy);
  }

  /** Makes `whenSettled` wait for this too. */
  errand<Answer>(work: Promise<Answer>): Promise<Answer> {
    return this.#waiting.errand(work);
  }

  /** Starts the core, and reads again any side that `suspend` let go of. */
  resume(): void {
    if (this.#connection) return;
    this.#connect().catch((failure) => this.#fail(failure));
    for (const role of ROLES) this.reread(role);
  }

  /** Frees the worker and its memory. */
  suspend(): void {
    this.#turn++;
    this.isJudging = false;
    for (const role of ROLES) {
      this.slots[role]?.cancel.abort();
      if (!this.slots[role]?.listing) delete this.slots[role];
    }
    this.#connection?.then((connection) => connection.close(), ignore);
    this.#connection = undefined;
  }

  set(role: Role, lister: Lister | undefined, origin: Origin = {}, options: Reading = {}): void {
    const old = this.slots[role];
    old?.cancel.abort();
    if (old) this.#connection?.then((connection) => connection.query("release", old.id)).catch(ignore);
    delete this.slots[role];
    delete this.#faults[role];
    if (lister) {
      const slot: Slot = { id: ++this.#ids, origin, cancel: new AbortController(), options, found: 0, isRead: false };
      this.slots[role] = slot;
      this.#read(slot, lister);
    }
    this.#sidesChanged(origin !== old?.origin);
  }

  reread(role: Role, options: Reading = {}): void {
    const { listing, origin, options: before } = this.slots[role] ?? {};
    if (listing) this.set(role, () => listing, origin, { ...before, ...options });
  }

  /** Checks a side table by table, or as one again. */
  split(role: Role, split: boolean): void {
    this.result = this.many = this.member = undefined;
    this.reread(role, { split });
  }

  /** Shows one of many checks, or their list. */
  open(member: string | undefined): void {
    this.member = member;
    this.#showMember();
    this.#changed();
  }

  swap(): void {
    [this.slots.source, this.slots.target] = [this.slots.target, this.slots.source];
    [this.#faults.source, this.#faults.target] = [this.#faults.target, this.#faults.source];
    this.#sidesChanged(true);
  }

  /** Drops the sides that are still being read, but for a locked one, which the user could not bring back. */
  cancel(): void {
    for (const role of ROLES) {
      if (this.slots[role]?.isRead === false && !this.#owner.isLocked(role)) this.set(role, undefined);
    }
  }

  /** Judges the sides as they were read, under the current options. */
  async judge(): Promise<void> {
    const fault = this.#faults.source ?? this.#faults.target;
    if (fault) return this.#fail(fault);
    const turn = ++this.#turn;
    const roles = ROLES.filter((role) => this.slots[role]);
    const canJudge = roles.length > 0 && !!this.#connection;
    this.isJudging = canJudge && roles.every((role) => this.slots[role]?.isRead);
    if (!canJudge) this.result = this.many = undefined;
    this.#changed();
    if (!this.isJudging) return;
    try {
      const ids = this.#idsOf(roles);
      await this.#owner.prepare((policy) => this.#basis(roles, policy, turn));
      const outcome = await this.#report(ids, this.#judgeOptions());
      if (turn !== this.#turn) return;
      this.#take(outcome, roles);
      if (turn !== this.#turn) return;
      this.failure = undefined;
      this.isJudging = false;
      this.#changed();
    } catch (failure) {
      if (turn === this.#turn) this.#fail(failure);
    }
  }

  /** As JSON, if there is no format. It waits for a choice that was just made, and is `undefined` with no report. */
  async render(
    format: ExportFormat | undefined,
    own: Pick<JudgeOptions, "bounds" | "madeAt">,
  ): Promise<string | undefined> {
    await this.#waiting.while(() => this.isBusy);
    const ids = this.#idsOf(ROLES.filter((role) => this.slots[role]));
    return (
      (this.result ?? this.many) && this.#ask("report", ids, { ...this.#judgeOptions(), ...own }, format, this.member)
    );
  }

  /** With this policy, or else the one that was applied, which may be the other side's. */
  async contract(role: Role, policy?: Policy): Promise<string | undefined> {
    await this.#waiting.while(() => this.isBusy);
    const report = this.result?.report;
    if (!report || hasBrokenPolicy(report)) return undefined;
    const applied = isEmpty(report.policy) ? this.#judgeOptions() : judgeOptions({ policy: report.policy });
    const { mode } = this.#owner.options();
    return this.#ask("contract", this.#sideId(role), { ...(policy ? judgeOptions({ policy }) : applied), mode });
  }

  async offenders(role: Role): Promise<string> {
    return (await this.render(this.result?.roles[0] === role ? "offenders" : "target-offenders", {})) ?? "";
  }

  about(role: Role): SideQueries {
    return new SideQueries((name, ...rest) => this.#ask(name, ...rest), this.#sideId(role), this.#judgeOptions());
  }

  text(role: Role, path: string): Promise<string> {
    return this.#ask("text", this.#idOf(role), path);
  }

  async #read(slot: Slot, lister: Lister): Promise<void> {
    const { signal } = slot.cancel;
    const update = (change: Partial<Slot>): void => {
      Object.assign(slot, change);
      this.#changed();
    };
    try {
      const listing = lister(signal, (found) => update({ found }));
      slot.listing = listing instanceof Promise ? await listing : listing;
      slot.given = slot.listing.given;
      const connection = await this.#connection;
      if (signal.aborted || !connection) return;
      const role = ROLES.find((each) => this.slots[each] === slot);
      // The user may move the date either way, so all periods are read.
      const options = { ...readOptions(this.#owner.options(), role), ...slot.options, since: undefined };
      slot.given = await connection.read(slot.id, slot.listing, options, (progress) => update({ progress }));
      if (signal.aborted) return;
      slot.isRead = true;
      this.judge();
    } catch (failure) {
      // Lets `set` finish first, if the lister threw at once.
      await undefined;
      if (signal.aborted) return;
      for (const role of ROLES.filter((role) => this.slots[role] === slot)) {
        delete this.slots[role];
        this.#faults[role] = failure;
      }
      this.#fail(failure);
    }
  }

  #take(outcome: Report | ManyReport, roles: Role[]): void {
    const isLocked = ROLES.some(this.#owner.isLocked);
    this.many = "checks" in outcome ? outcome : undefined;
    if ("checks" in outcome) this.#showMember();
    else {
      // With a lock, one side alone waits for the other. Only its errors are told at once.
      const waits = !outcome.target && outcome.errors.length === 0 && isLocked;
      const key = this.#idsOf(roles).join();
      this.result = waits ? undefined : { report: outcome, roles, key, arrangement: this.#arrangement };
    }
    const lakes = rolesToSplit(outcome, roles).filter((role) => this.slots[role]?.options.split === undefined);
    // A host that has locked something waits for one report.
    if (!isLocked) for (const role of lakes) this.split(role, true);
  }

  #showMember(): void {
    const roles = ROLES.filter((role) => this.slots[role]);
    const report = this.many?.checks.find(({ name }) => name === this.member)?.report;
    if (!report) this.member = undefined;
    this.result = report && {
      report,
      roles,
      key: `${this.#idsOf(roles)} ${this.member}`,
      arrangement: this.#arrangement,
    };
  }

  #sidesChanged(areOthers: boolean): void {
    if (areOthers) {
      this.#arrangement++;
      this.result = this.many = this.member = undefined;
    }
    this.failure = undefined;
    this.#bases.clear();
    this.#owner.sidesChanged();
    this.judge();
  }

  /** Rejects if the turn has passed. */
  async #basis(roles: Role[], policy: ReportOptions["policy"], turn: number): Promise<Basis> {
    const options = judgeOptions({ policy });
    const known = this.#bases.get(options.policy);
    if (known) return known;
    const report = await this.#report(this.#idsOf(roles), options);
    if (turn !== this.#turn) throw new DOMException("The check has moved on.", "AbortError");
    const basis = {
      policy: hasBrokenPolicy(report) ? undefined : report.policy,
      declaring: "checks" in report ? undefined : this.#declaringIn(report, roles),
    };
    this.#bases.set(options.policy, basis);
    return basis;
  }

  #declaringIn(report: Report, roles: Role[]): Origin | undefined {
    const role = declaringRole(report, roles);
    return role && this.slots[role]?.origin;
  }

  #fail(failure: unknown): void {
    this.#turn++;
    this.result = this.many = this.member = undefined;
    this.isJudging = false;
    this.failure = failure instanceof Error ? failure.message : String(failure);
    this.#changed();
  }

  #changed(): void {
    this.#waiting.wake();
    this.#owner.changed();
  }

  #report(ids: number[], options: JudgeOptions): Promise<Report | ManyReport> {
    return fetchReport((name, ...rest) => this.#ask(name, ...rest), ids, options);
  }

  #ask<Name extends Query>(name: Name, ...parameters: Parameters<Session[Name]>): ReturnType<Session[Name]> {
    const answer = this.#connect().then<unknown>((connection) => connection.query(name, ...parameters));
    return this.errand(answer) as ReturnType<Session[Name]>;
  }

  #connect(): Promise<Connection> {
    this.#connection ??= connect();
    return this.#connection;
  }

  #judgeOptions(): JudgeOptions {
    return judgeOptions(this.#owner.options());
  }

  #idOf(role: Role): number {
    return this.slots[role]?.id ?? 0;
  }

  #sideId(role: Role): SideId {
    return [this.#idOf(role), this.sideOf(role)?.name ?? ""];
  }

  #idsOf(roles: Role[]): number[] {
    return roles.map((role) => this.#idOf(role));
  }
}
