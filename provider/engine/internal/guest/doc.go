// Package guest lets a provider that is written for the plugin framework serve generated blocks. It turns each of the
// framework's calls back into the protocol's, so that package plugin answers them all.
package guest
