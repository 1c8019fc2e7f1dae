import type { Inputs } from '../../check/verdict.js';
import { InputError } from '../../errors.js';
import { type Exit, Process } from '../../node/process.js';
import { excerpt, readObject, requestLine, Unreadable } from './protocol.js';

/** With no first reply after this share of the timeout, the program may be waiting for the end of its input. */
const PATIENCE = { share: 1 / 4, seconds: 15 };
const SECONDS_TO_EXIT = 2;
/** The shell's exit codes for a command that it cannot run or find. */
const NOT_STARTED = [126, 127];

/** A breach of the protocol. */
export interface Fault {
  /** After a `surplus` line, replies cannot be matched to requests. */
  readonly kind: 'crash' | 'hang' | 'surplus' | 'missing' | 'other';
  /** Completes "the program ...". */
  readonly what: string;
  readonly request?: Inputs;
  readonly stderr: string;
}

export type Reply<T> = Readonly<Record<string, T>>;

/** The replies in order, up to the first fault. */
export interface Replies<T> {
  readonly replies: readonly Reply<T>[];
  readonly fault?: Fault;
}

/** A function in another process, such as the Python that started krrcheck. It keeps to the timeout itself. */
export interface Callee {
  readonly name: string;
  /** Gives the line of the reply. A function that returns no record may be giving the one field that is `wanted`. */
  call(request: string, wanted: readonly string[], timeout: number): Promise<string | Omit<Fault, 'request'>>;
}

export interface ProgramSpec {
  /** A shell command, or a function. */
  readonly exec: string | Callee;
  /** Seconds for each reply. */
  readonly timeout: number;
  readonly fields: readonly string[];
  /** Those that every reply must have. */
  readonly required: readonly string[];
  /** Aborting it ends the process. */
  readonly signal: AbortSignal;
}

/** A reply that lacks a required field. */
class Incomplete extends Unreadable {}

const exitText = ({ code, signal }: Exit): string =>
  signal ? `was killed by ${signal}` : `exited with code ${code}`;

/** A user's program, started when it is first asked something, and again after a fault. */
export class Program {
  /** Every breach since the list was last emptied. */
  readonly faults: Fault[] = [];
  /** The fields of its replies, known or not, each with the number of replies that had it. */
  readonly seen = new Map<string, number>();
  answered = 0;
  private running?: Process;
  private needsAllInput = false;

  constructor(readonly spec: ProgramSpec) {
    spec.signal.addEventListener('abort', () => this.stop());
  }

  async ask<T>(
    requests: readonly Inputs[],
    read: (field: string, value: unknown, index: number) => T,
  ): Promise<Replies<T>> {
    const replies: Reply<T>[] = [];
    if (requests.length === 0) return { replies };
    if (!this.running?.isReading || this.running.lines.length > 0) await this.finish();
    const { exec } = this.spec;
    for (const [index, request] of requests.entries()) {
      const line = await (typeof exec === 'string'
        ? this.run(exec, requests, index)
        : this.call(exec, request));
      if (typeof line !== 'string') return { replies, fault: line };
      try {
        replies.push(this.readReply(line, (field, value) => read(field, value, index)));
        this.answered++;
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        // What it wrote to standard error just before may not have been read yet.
        await this.running?.settle();
        const kind = error instanceof Incomplete ? 'missing' : 'other';
        return { replies, fault: this.fail(kind, error.message, request) };
      }
    }
    return { replies };
  }

  /** Ends its input and reads what is left, since a line too many means that replies were matched wrongly. */
  async finish(): Promise<void> {
    const { running } = this;
    if (!running) return;
    running.endInput();
    await running.waitForOutput(SECONDS_TO_EXIT, this.spec.signal);
    const [line] = running.lines;
    if (line !== undefined) {
      const what = `printed more lines than it had requests, such as: ${excerpt(line)}`;
      this.fail(readObject(line) ? 'surplus' : 'other', what);
    } else if (running.exit && running.exit.code !== 0) {
      this.fail('other', `${exitText(running.exit)} after its last reply`);
    }
    this.stop();
  }

  stop(): void {
    this.running?.stop();
    this.running = undefined;
  }

  private async run(exec: string, requests: readonly Inputs[], index: number): Promise<string | Fault> {
    const running = (this.running ??= this.start(exec));
    if (running.isReading) await this.send(running, requests, index);
    await running.waitForOutput(this.spec.timeout, this.spec.signal);
    return running.lines.shift() ?? this.silence(exec, running, requests[index]);
  }

  private async call(callee: Callee, request: Inputs): Promise<string | Fault> {
    const { fields, required, timeout, signal } = this.spec;
    signal.throwIfAborted();
    const reply = await callee.call(requestLine(request), required.length > 0 ? required : fields, timeout);
    return typeof reply === 'string' ? reply : this.fail(reply.kind, reply.what, request, reply.stderr);
  }

  private start(exec: string): Process {
    this.spec.signal.throwIfAborted();
    if (process.platform === 'win32')
      throw new InputError(
        'a program cannot be audited on Windows, which has no /bin/sh and no process groups: run krrcheck under WSL',
      );
    return new Process(exec);
  }

  /** One request at a time, unless the program turns out to answer only at the end of its input. */
  private async send(running: Process, requests: readonly Inputs[], index: number): Promise<void> {
    running.write(requestLine(requests[index]));
    if (this.answered === 0 && !this.needsAllInput) {
      const { timeout, signal } = this.spec;
      const seconds = Math.min(PATIENCE.share * timeout, PATIENCE.seconds);
      this.needsAllInput = !(await running.waitForOutput(seconds, signal));
    }
    if (!this.needsAllInput) return;
    for (const request of requests.slice(index + 1)) running.write(requestLine(request));
    running.endInput();
  }

  private silence(exec: string, { exit, stderr }: Process, request: Inputs): Fault {
    const { timeout } = this.spec;
    if (!exit) return this.fail('hang', `gave no reply within ${timeout} s (see --timeout)`, request);
    // Node gives a negative code where the shell itself did not start.
    const code = exit.code ?? 0;
    if (this.answered === 0 && (code < 0 || NOT_STARTED.includes(code))) {
      throw new InputError(`cannot run ${exec}: ${stderr.trim() || exitText(exit)}`);
    }
    if (exit.code !== 0) return this.fail('crash', `${exitText(exit)} without a reply`, request);
    return this.fail(
      'other',
      'ended without a reply: it must answer every line until its input ends',
      request,
    );
  }

  private readReply<T>(line: string, read: (field: string, value: unknown) => T): Reply<T> {
    const { fields, required } = this.spec;
    const reply = readObject(line);
    if (!reply) {
      throw new Unreadable(
        `printed a line that is not one JSON object (logs belong on standard error): ${excerpt(line)}`,
      );
    }
    const missing = required.filter((field) => !Object.hasOwn(reply, field));
    if (missing.length > 0) throw new Incomplete(`replied without ${missing.join(', ')}: ${excerpt(line)}`);
    const known = fields.filter((field) => Object.hasOwn(reply, field));
    if (known.length === 0)
      throw new Unreadable(`replied with none of the fields ${fields.join(', ')}: ${excerpt(line)}`);
    for (const field of Object.keys(reply)) this.seen.set(field, (this.seen.get(field) ?? 0) + 1);
    return Object.fromEntries(known.map((field) => [field, read(field, reply[field])]));
  }

  private fail(kind: Fault['kind'], what: string, request?: Inputs, stderr = this.running?.stderr): Fault {
    const fault = { kind, what, request, stderr: stderr?.trim() ?? '' };
    this.faults.push(fault);
    this.stop();
    return fault;
  }
}
