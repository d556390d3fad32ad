//go:build dev

package app

// `wails dev` builds with this tag, and pages then come from the disk.
const developing = true
