//go:build !dev

package app

const developing = false
