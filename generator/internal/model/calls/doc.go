// Package calls turns mapped operations into calls. To bind a parameter is to choose the attribute or the constant that fills it.
package calls
