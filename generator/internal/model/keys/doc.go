// Package keys reports the keys of a mapping that are wrong, or idle: those that can have no effect where they stand.
package keys
