// Package connection makes the provider block, and decides where each call goes and how it logs in.
package connection
