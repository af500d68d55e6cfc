"""Can a model do everyday jobs from the tool list and instructions alone?"""
