// Package plugin has one adapter for each kind of block. An adapter converts what the
// plugin framework hands it, calls package lifecycle, and converts the result.
package plugin
