"""A toy chapter, to show what an activity needs: someone must pick a lock by rolling Cunning."""
