// Package upgrade turns stored state of an earlier schema version into the current one.
// An [Upgrade] leads from one version to the next: by generated changes, or by an
// overlay's function.
package upgrade
