// Package plugin serves the plugin protocol. Each call converts what the CLI sends, calls package lifecycle, and converts the result.
package plugin
