/** When the control with the focus is removed or disabled, gives the focus to what held it, so Tab goes on from there. */
export function rescueFocus(root: Element): void {
  let path: HTMLElement[] = [];
  root.addEventListener('focusin', (event) => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  const isUsable = (element: HTMLElement): boolean => element.isConnected && !element.matches(':disabled');
  new MutationObserver(() => {
    const [focused] = path;
    if (!focused || isUsable(focused)) return;
    const holder = path.find(isUsable)!;
    if (holder.tabIndex < 0) holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
