package window

// Health is what is known about how windows fare on this desktop.
type Health struct {
	// Failure is why windows cannot start or keep dying. It is empty once one works again.
	Failure string
	// Seen says that a window has reported, and so that the other two are known.
	Seen, NoPlacement, NoOnTop bool
}

// Health says how windows fare.
func (m *Manager) Health() Health {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.health
}
