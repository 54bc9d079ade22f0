"""What a bare `wordrace` opens: pages of choices, which both modes show in their own way."""
