package engine

// Upgrade turns stored state of version From into version From+1.
type Upgrade struct {
	From int64
}
