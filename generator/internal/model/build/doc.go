// Package build makes a whole provider: its block, its resources, and then the other kinds of block, which may name those.
package build
