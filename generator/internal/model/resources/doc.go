// Package resources takes each resource through its stages, which stages.go lists with the reasons for their order.
package resources
