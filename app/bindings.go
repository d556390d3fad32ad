//go:build bindings

package app

// The Wails CLI runs a build with this tag to learn what pages can call.
const generatingBindings = true
