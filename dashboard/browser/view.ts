import type { View } from '../explore/selection.js';

let address = new URLSearchParams(location.search);

addEventListener('popstate', () => {
  address = new URLSearchParams(location.search);
  document.dispatchEvent(new Event('viewed'));
});

/** The reader's choices. They are kept in the address, so that Back, a reload and a link that is passed on keep them. */
export class AddressView implements View {
  /** The `prefix` keeps apart the choices for different tables, and for the pages of a report. */
  constructor(private readonly prefix: string) {}

  get(name: string): string | null {
    return address.get(this.prefix + name);
  }

  getAll(name: string): string[] {
    return address.getAll(this.prefix + name);
  }

  set(changes: Record<string, readonly string[]>): void {
    for (const [name, values] of Object.entries(changes)) {
      address.delete(this.prefix + name);
      for (const value of values) address.append(this.prefix + name, value);
    }
    try {
      history.replaceState(null, '', Object.assign(new URL(location.href), { search: address.toString() }));
    } catch {
      // A report that is opened as a mail's preview may not change its address. The choice still holds.
    }
    document.dispatchEvent(new Event('viewed'));
  }
}

export function toggled(list: readonly string[], item: string): string[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
