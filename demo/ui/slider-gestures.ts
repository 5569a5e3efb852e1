/** A finger has to move this far sideways, in CSS pixels, before it counts as a drag and not as a scroll. */
const TOUCH_SLOP = 8;

/** Tells where a gesture on a range input begins and ends. The input's own events do not. */
export class SliderGestures {
  /** Where a finger came down, until it is known to be dragging. */
  #touch?: { readonly x: number; readonly y: number };
  #isKeyHeld = false;
  #hasChanged = false;

  /** Whether to take the input's new value. A browser moves the thumb to a finger that is only about to scroll. */
  accepts(): boolean {
    if (!this.#touch) this.#hasChanged = true;
    return !this.#touch;
  }

  /** A held key fires `change` for each repeat. */
  get isOver(): boolean {
    return !this.#isKeyHeld;
  }

  /** In a double click, whether the first click made a step of its own. */
  get hasChanged(): boolean {
    return this.#hasChanged;
  }

  readonly onPointerDown = ({ pointerType, clientX: x, clientY: y }: PointerEvent): void => {
    this.#touch = pointerType === 'mouse' ? undefined : { x, y };
  };

  readonly onPointerMove = ({ clientX, clientY }: PointerEvent): void => {
    if (!this.#touch) return;
    const [across, down] = [Math.abs(clientX - this.#touch.x), Math.abs(clientY - this.#touch.y)];
    if (across > Math.max(TOUCH_SLOP, down)) this.#touch = undefined;
  };

  readonly onTouchEnd = (): void => void (this.#touch = undefined);

  /** A tap comes as a click too. The second click of two must not move the thumb again. */
  readonly onMouseDown = (event: MouseEvent): void => {
    this.#touch = undefined;
    if (event.detail === 2) event.preventDefault();
    else this.#hasChanged = false;
  };

  readonly onKeyDown = (): void => void (this.#isKeyHeld = true);

  /** Whether a key was being held. */
  releaseKey(): boolean {
    const wasHeld = this.#isKeyHeld;
    this.#isKeyHeld = false;
    return wasHeld;
  }
}
