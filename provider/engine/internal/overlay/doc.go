// Package overlay defines the declarations that hand-written Go can add behaviour to.
// Package engine exports them under aliases, so every exported field and method of
// those types is public API. The engine reaches their insides through functions.
//
// A "hook" edits or checks what the engine does, and a "step" replaces a part of it.
package overlay
