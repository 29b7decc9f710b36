"""The screens and dialogs of playing together."""
