// How the run of each spec in specs/ is brought to the state that is recorded. One that is not listed runs to its end.
export const scenarios = {
  async live({ start, open, untilStarted }) {
    open('a');
    await start();
    await untilStarted(3);
  },
  async paused({ start, open, untilStarted, ask, until }) {
    open('a');
    await start();
    await untilStarted(2);
    await ask('pause');
    open('bb');
    await until(({ counts }) => counts.completed === 2);
  },
  async cancelled({ start, open, untilStarted, ask }) {
    open('a');
    await start();
    await untilStarted(2);
    await ask('cancel');
  },
  async retried({ start, open, close, untilStarted, ask }) {
    open('a', 'flaky');
    await start();
    await ask('wait');
    close('flaky');
    await ask('retry');
    await untilStarted(3);
  },
  async continued({ start, open, untilStarted, ask }) {
    open(...'abcdefgh');
    await start();
    await untilStarted(10);
    await ask('extend', '--trials', '1');
  },
  async notice({ start, open, untilStarted }) {
    open('a');
    await start();
    await untilStarted(2);
  },
  async tick({ schedule, open, untilStarted }) {
    open('m1');
    await schedule();
    await untilStarted(2);
  },
  async 'live-zoo'({ start, open, untilStarted, ask, until }) {
    open('pair-0001-1', 'pair-0001-2');
    await start();
    await untilStarted(4);
    await until(({ pairs }) => pairs.played === 1);
    await ask('pause');
    await ask('resume');
  },
  async campaign({ start, open, untilStarted, ask, until }) {
    open('a', 'bb', 'm1', 'test', 'approval', 'ended');
    await start();
    await untilStarted(4);
    await ask('pause');
    await ask('amend', '--set', 'notes=continued');
    await ask('resume');
    open('train');
    await until(({ steps }) => steps.at(-1).awaitsApproval);
    await ask('approve', 'test');
    await ask('wait');
  },
  async 'cancelled-campaign'({ start, untilStarted, ask }) {
    await start();
    await untilStarted(3);
    await ask('cancel');
  },
  async 'live-training'({ start, open, untilStarted }) {
    open('a');
    await start();
    await untilStarted(2);
  },
};

/** Low enough for a few trials to reach it. */
export const historyLimits = { continued: 60 };
