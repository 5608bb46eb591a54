// Package rest makes one call of a declared operation: it builds the request from an
// object's values, follows the pages of a list, and polls the "task" in which an API
// finishes a write after it has answered.
package rest
