/** @import { ModalBody } from '../../checks/components.js' */
import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';

const PARAGRAPH = 2;

/** @param {Element | undefined} dialog */
function showOnceAttached(dialog) {
  if (dialog instanceof HTMLDialogElement) queueMicrotask(() => dialog.showModal());
}

/**
 * @param {ModalBody} modal
 * @param {(fields: string[]) => void} submit
 * @param {() => void} close
 */
export function drawForm({ title, components }, submit, close) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const send = (event) => {
    event.preventDefault();
    submit([...new FormData(event.target).values()].map(String));
    close();
  };
  return html`
    <dialog aria-label=${title} ${ref(showOnceAttached)} @close=${close}>
      <form @submit=${send}>
        <h3>${title}</h3>
        ${guard([components], () => components.map(drawField))}
        <footer><button type="button" @click=${close}>Cancel</button><button class="primary">Submit</button></footer>
      </form>
    </dialog>`;
}

/** @param {ModalBody['components'][number]} field */
function drawField({ label, description, component }) {
  const input = Object.assign(document.createElement(component.style === PARAGRAPH ? 'textarea' : 'input'), {
    name: component.custom_id,
    placeholder: component.placeholder ?? '',
    value: component.value ?? '',
    required: component.required,
    maxLength: component.max_length,
    minLength: component.min_length,
  });
  return html`<label>${label}<small>${description}</small>${input}</label>`;
}
