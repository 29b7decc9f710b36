"""The screens and dialogs for backing up, restoring and sharing tables."""
