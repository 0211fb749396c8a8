// Whether keys are going into a field.

export const isTyping = () => document.activeElement?.matches('input[type="text"], textarea, select') ?? false;
