import type { WgcvError } from '../core/errors.ts';
import type { Plan } from '../plan/plan.ts';
import type { Job, Results } from './job.ts';

/** What becomes of a job's results. */
export interface Delivery<T = unknown> {
  /** Takes the results, which stay valid until it has settled. */
  consume(results: Results): T | Promise<T>;
  succeed(value: T): void;
  fail(error: unknown): void;
}

/**
 * - `waiting`: for a job that it depends on, or for other jobs to give memory back.
 * - `preparing`: for a kernel's download, or for the host to read what a deferred step depends on.
 * - `compiling`: for its pipelines. It holds no memory, and is planned again afterwards.
 * - `recording`: it has its memory, and pauses between slices of long work.
 * - `delivering`: all its commands are recorded.
 */
type Phase = 'waiting' | 'preparing' | 'compiling' | 'recording' | 'delivering' | 'ended';

interface Ticket {
  readonly job: Job;
  readonly delivery: Delivery;
  phase: Phase;
  /** Rises whenever the ticket moves on, so that the end of an earlier wait is ignored. */
  turn: number;
  steps?: Generator<Promise<unknown>, Results>;
  /** What to run when the job ends. */
  readonly afterwards: (() => void)[];
}

const holdsUpMemory = ({ phase }: Ticket): boolean => phase !== 'waiting' && phase !== 'preparing';

/**
 * Runs each job as soon as nothing that it depends on is outstanding. With its kernels compiled and its inputs
 * there, that is during the call.
 */
export class Queue {
  /** In the order asked for, so a job comes after those that it depends on. */
  readonly #tickets = new Set<Ticket>();
  /** Those that touch the caller's own buffers or textures, and have yet to do so. */
  readonly #foreign = new Set<Ticket>();
  #isPumping = false;
  #pumpsAgain = false;

  add(job: Job, delivery: Delivery): void {
    for (const store of job.stores) store.producer?.retry();
    const ticket: Ticket = { job, delivery, phase: 'waiting', turn: 0, afterwards: [] };
    if (job.foreignAccess) this.#foreign.add(ticket);
    const { signal, ready } = job.options;
    if (signal) this.#listen(ticket, signal);
    if (ready && !signal?.aborted) this.#pause(ticket, 'preparing', ready, () => this.#start(ticket));
    else this.#start(ticket);
    // Most have ended by now.
    if (ticket.phase !== 'ended') this.#tickets.add(ticket);
  }

  /** Runs the job, and resolves to what `consume` makes of its results. */
  submit<T>(job: Job, consume: (results: Results) => T | Promise<T>): Promise<T> {
    return new Promise<T>((succeed, fail) => this.add(job, { consume, succeed, fail }));
  }

  /** Runs the jobs that wait only for a compiler, and those behind them, so that they let go of their inputs. */
  hurry(): void {
    this.#pump(true);
  }

  /** Resolves when the jobs so far have ended. `atLast` starts once all their commands are recorded. */
  async drain(atLast: () => Promise<unknown>): Promise<void> {
    const tickets = [...this.#tickets];
    const endOf = (ticket: Ticket): Promise<void> | undefined =>
      ticket.phase !== 'ended' ? new Promise((resolve) => ticket.afterwards.push(resolve)) : undefined;
    for (const ticket of tickets) if (ticket.phase !== 'delivering') await endOf(ticket);
    await Promise.all([atLast(), ...tickets.flatMap((ticket) => endOf(ticket) ?? [])]);
  }

  stop(reason: WgcvError): void {
    for (const ticket of this.#tickets) this.#cancel(ticket, reason);
  }

  #listen(ticket: Ticket, signal: AbortSignal): void {
    const abort = (): void => this.#cancel(ticket, signal.reason);
    signal.addEventListener('abort', abort);
    ticket.afterwards.push(() => signal.removeEventListener('abort', abort));
  }

  /** The caller hears at once. A job that has memory gives it back when its present wait is over. */
  #cancel(ticket: Ticket, reason: unknown): void {
    if (ticket.phase === 'recording' || ticket.phase === 'delivering') ticket.delivery.fail(reason);
    else this.#fail(ticket, reason);
  }

  #isBlocked(ticket: Ticket): boolean {
    const { job } = ticket;
    if (job.stores.some((store) => store.producer?.job)) return true;
    if (!job.foreignAccess) return false;
    for (const earlier of this.#foreign) {
      if (earlier === ticket) break;
      if (job.foreignAccess === 'writes' || earlier.job.foreignAccess === 'writes') return true;
    }
    return false;
  }

  #start(ticket: Ticket, hurries = false): void {
    const { job } = ticket;
    ticket.turn++;
    ticket.phase = 'waiting';
    try {
      job.check();
      if (this.#isBlocked(ticket)) return;
      job.checkInputs();
      const deciding = job.decide();
      if (deciding) return this.#pause(ticket, 'preparing', deciding, () => this.#start(ticket));
      const plan = this.#planIfRoom(job);
      if (!plan) return;
      if (hurries) job.compileNow(plan);
      const compiling = job.compile(plan);
      if (compiling) return this.#pause(ticket, 'compiling', compiling, () => this.#start(ticket));
      ticket.phase = 'recording';
      ticket.steps = job.run(plan);
      this.#record(ticket);
    } catch (error) {
      this.#fail(ticket, error);
    }
  }

  /** Undefined if the job does not fit now, but may once other jobs have let go of their memory. */
  #planIfRoom(job: Job): Plan | undefined {
    try {
      return job.plan();
    } catch (error) {
      if ((error as WgcvError).code !== 'memory') throw error;
      if (job.engine.releaseSpares()) return this.#planIfRoom(job);
      if ([...this.#tickets].some(holdsUpMemory)) return undefined;
      throw error;
    }
  }

  #record(ticket: Ticket): void {
    const step = ticket.steps!.next();
    if (step.done) return this.#deliver(ticket, step.value);
    this.#pause(ticket, 'recording', step.value, () => {
      ticket.job.check();
      this.#record(ticket);
    });
  }

  #deliver(ticket: Ticket, results: Results): void {
    ticket.phase = 'delivering';
    const result = ticket.delivery.consume(results);
    if (ticket.job.foreignAccess) this.#foreign.delete(ticket);
    const succeed = (value: unknown): void => this.#end(ticket, () => ticket.delivery.succeed(value));
    if (result instanceof Promise) result.then(succeed, (error: unknown) => this.#fail(ticket, error));
    else succeed(result);
  }

  #pause(ticket: Ticket, phase: Phase, until: Promise<unknown>, resume: () => void): void {
    const turn = ++ticket.turn;
    ticket.phase = phase;
    const goOn = (action: () => void): void => {
      if (ticket.turn !== turn) return;
      try {
        action();
      } catch (error) {
        this.#fail(ticket, error);
      }
      this.#pump();
    };
    until.then(
      () => goOn(resume),
      (error: unknown) => goOn(() => this.#fail(ticket, error)),
    );
  }

  #fail(ticket: Ticket, error: unknown): void {
    const { job } = ticket;
    // A failure in delivery, such as an abort, leaves the pixels good for the jobs that read its caches.
    if (ticket.phase !== 'delivering') job.outcome.error ??= error;
    this.#end(ticket, () => ticket.delivery.fail(job.engine.stopped ?? error));
  }

  #end(ticket: Ticket, report: () => void): void {
    ticket.turn++;
    ticket.phase = 'ended';
    if (this.#tickets.size > 0) this.#tickets.delete(ticket);
    if (ticket.job.foreignAccess) this.#foreign.delete(ticket);
    ticket.job.close();
    report();
    for (const next of ticket.afterwards) next();
    if (this.#tickets.size > 0) this.#pump();
  }

  /** Gives each waiting job another try. A loop, since jobs that end at once would otherwise nest without bound. */
  #pump(hurries = false): void {
    this.#pumpsAgain = true;
    if (this.#isPumping) return;
    this.#isPumping = true;
    while (this.#pumpsAgain) {
      this.#pumpsAgain = false;
      for (const ticket of this.#tickets) {
        if (ticket.phase === 'waiting' || (hurries && ticket.phase === 'compiling'))
          this.#start(ticket, hurries);
      }
    }
    this.#isPumping = false;
  }
}
