package app

// On Linux the core talks to the notification service itself.
func (*App) listenForPresses() {}
