// Package auth has one file for each way to log in. Each makes a transport.Login,
// which signs requests, from the "credentials" that the provider block or the
// environment gives.
package auth
