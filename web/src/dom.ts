// Small helpers for the page's elements. Text always goes in as text.

export function find<T extends Element = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, so that screen readers do not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Rebuilds a list only when its keys change, so that focus, typing and an open menu last. */
export function keyed<Key>(list: HTMLElement, keys: Key[], build: (key: Key) => HTMLElement): HTMLElement[] {
  if (list.dataset.keys !== JSON.stringify(keys)) {
    list.dataset.keys = JSON.stringify(keys);
    list.replaceChildren(...keys.map(build));
  }
  return [...list.children] as HTMLElement[];
}

export function capital(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

let noticeTimer = 0;

/** Tells of something that has just happened. What stays true for a while belongs in the verdict instead. */
export function notify(text: string): void {
  const notice = find("#notice");
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    notice.hidden = true;
  }, 9000);
}

/** A notice is about the last thing that was done, so whatever the user does next takes it down. */
export function dismissNoticeOnNextAction(): void {
  const dismiss = ({ type, target }: Event) => {
    if (type !== "click" || (target as Element).closest("button, a.button")) find("#notice").hidden = true;
  };
  for (const type of ["click", "change", "submit", "drop"]) addEventListener(type, dismiss, { capture: true });
}

/** Takes a notice down early, unless another has replaced it. */
export function withdrawNotice(text: string): void {
  const notice = find("#notice");
  if (notice.textContent === text) notice.hidden = true;
}

/** Accept takes only media types. iOS greys out the files of an ending that it does not know, such as .glb or .toml. */
export function onPick(button: string | HTMLElement, use: (file: File) => void, accept = ""): void {
  const input = Object.assign(make("input"), { type: "file", accept });
  (typeof button === "string" ? find(button) : button).onclick = () => input.click();
  input.onchange = () => {
    find("#notice").hidden = true; // This input is not in the page, so its event dismisses nothing.
    if (input.files?.[0]) use(input.files[0]);
    input.value = "";
  };
}

export function download(contents: Blob, name: string): void {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export interface Slider {
  element: HTMLElement;
  input: HTMLInputElement;
  /** Shows the daemon's value: at once, or when the user has stopped moving the slider. */
  show(value: number): void;
}

const SLIDER_SETTLES_MS = 1000;

export function slider(name: string, min: number, max: number, moved: (value: number) => void): Slider {
  const input = Object.assign(make("input"), { type: "range", min, max, step: 0.01, value: 0 });
  const output = make("output", "0.00");
  output.ariaHidden = "true";
  const element = make("label", make("span", name), input, output);
  element.className = "slider";
  input.ariaLabel = name;
  let latest = 0;
  let moving: number | undefined;
  const show = (value: number) => {
    latest = value;
    if (moving !== undefined) return;
    input.valueAsNumber = value;
    output.value = value.toFixed(2);
  };
  input.oninput = () => {
    clearTimeout(moving);
    moving = setTimeout(() => {
      moving = undefined;
      show(latest);
    }, SLIDER_SETTLES_MS);
    output.value = input.valueAsNumber.toFixed(2);
    moved(input.valueAsNumber);
  };
  return { element, input, show };
}

/** Sizes a canvas to its element and clears it. Drawing is then in CSS pixels. */
export function surface(canvas: HTMLCanvasElement): [CanvasRenderingContext2D, width: number, height: number] {
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = Math.min(devicePixelRatio, 2);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  if (canvas.width !== Math.round(width * scale) || canvas.height !== Math.round(height * scale)) {
    canvas.width = Math.round(width * scale);
    canvas.height = Math.round(height * scale);
  }
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width, height);
  return [context, width, height];
}
