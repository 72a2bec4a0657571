"""What every layer shares: errors, messages, questions, names and outcomes."""
