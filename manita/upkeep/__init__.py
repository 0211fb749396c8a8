"""What whoever runs a site can do while people play: count them, and take down what they typed."""
