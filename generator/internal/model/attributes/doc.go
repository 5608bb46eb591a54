// Package attributes makes the attributes of one block, which are its scope. It unfolds views into a tree, applies the
// overrides, and gives each attribute its name and place. It knows nothing of calls.
package attributes
